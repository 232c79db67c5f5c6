#include "cohort/files/xlsx_cells.hpp"

#include <algorithm>
#include <array>
#include <boost/property_tree/detail/rapidxml.hpp>
#include <memory>

#include "error.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

namespace rapidxml = boost::property_tree::detail::rapidxml;
using Node = rapidxml::xml_node<>;

[[noreturn]] void refuse_xml(std::string_view cause) {
  throw Error("invalid_xml", text::concat({"The XML is not well formed: ", cause, "."}));
}

/// RapidXML recurses into each element, so a file must not be able to use up the stack.
void require_shallow(std::string_view xml) {
  constexpr std::size_t block = 240;
  int depth = 0;
  for (std::size_t first = 0; first + block < xml.size(); first += block) {
    std::uint8_t opened = 0;
    std::uint8_t closed = 0;
    const char* const bytes = xml.data() + first;
    for (std::size_t at = 0; at < block; ++at) {
      const char next = bytes[at + 1];
      const bool is_tag = bytes[at] == '<';
      const bool is_slash = bytes[at] == '/';
      opened += std::uint8_t(is_tag && next != '/' && next != '!');
      closed += std::uint8_t((is_tag && next == '/') || (is_slash && next == '>'));
    }
    depth = std::max(0, depth + opened - closed);
    if (depth > 1000) refuse_xml("its elements are nested too deeply");
  }
}

/// A piece as a document, in which stand-ins supply the tags that are in other pieces.
class Fragment {
 public:
  Fragment(XmlPiece piece, int levels_cut) {
    for (int level = 0; !piece.is_first && level < levels_cut; ++level) xml_ += "<cut>";
    xml_.reserve(piece.xml.size() + 32);
    xml_ += piece.xml;
    for (int level = 0; !piece.is_last && level < levels_cut; ++level) xml_ += "</cut>";
    require_shallow(xml_);
    try {
      document_->parse<rapidxml::parse_no_string_terminators>(xml_.data());
    } catch (const rapidxml::parse_error& error) {
      refuse_xml(error.what());
    }
    if (document_->first_node() == nullptr) refuse_xml("it is empty");
  }

  [[nodiscard]] const Node& root() const { return *document_->first_node(); }

 private:
  std::string xml_;
  std::unique_ptr<rapidxml::xml_document<>> document_ =
      std::make_unique<rapidxml::xml_document<>>();
};

std::string_view value_of(const rapidxml::xml_base<>& part) {
  return {part.value(), part.value_size()};
}

/// Whether the element has this name, after any prefix.
bool is_named(const Node& node, std::string_view name) {
  const std::string_view own(node.name(), node.name_size());
  return own.ends_with(name) &&
         (own.size() == name.size() || own[own.size() - name.size() - 1] == ':');
}

void for_each_child(const Node& parent, auto visit) {
  for (const Node* child = parent.first_node(); child != nullptr; child = child->next_sibling())
    visit(*child);
}

std::string_view attribute(const Node& node, std::string_view name) {
  for (const auto* one = node.first_attribute(); one != nullptr; one = one->next_attribute()) {
    if (std::string_view(one->name(), one->name_size()) == name) return value_of(*one);
  }
  return {};
}

bool is_set(std::string_view flag) { return flag == "1" || flag == "true"; }

constexpr std::int32_t beyond_any_sheet = 1 << 25;

/// A number from 0, or -1 if the text is none.
std::int32_t index_in(std::string_view digits) {
  std::int32_t number = 0;
  for (const char c : digits) {
    if (!text::is_digit(c)) return -1;
    number = std::min(10 * number + (c - '0'), beyond_any_sheet);
  }
  return number;
}

/// The column of a reference such as `C2`, counting from 0.
std::int32_t column_in(std::string_view reference) {
  std::int32_t number = 0;
  for (std::size_t at = 0; at < reference.size() && reference[at] >= 'A'; ++at)
    number = std::min(26 * number + (reference[at] & 31), beyond_any_sheet);
  return number - 1;
}

void add_text(const Node& element, std::string& texts) {
  const auto add = [&](std::string_view text) {
    for (const char c : text) texts += is_mark(c) ? ' ' : c;
  };
  for_each_child(element, [&](const Node& part) { add(value_of(part)); });
}

/// Adds a text's runs, without the guide to its pronunciation that Japanese text may have.
void add_rich_text(const Node& element, std::string& texts) {
  for_each_child(element, [&](const Node& part) {
    if (is_named(part, "t")) {
      add_text(part, texts);
    } else if (is_named(part, "r")) {
      add_rich_text(part, texts);
    }
  });
}

std::int32_t type_named(std::string_view name) {
  constexpr std::array<std::string_view, 7> names{"", "s", "inlineStr", "str", "e", "b", "d"};
  for (std::size_t type = 0; type < names.size(); ++type) {
    if (names[type] == name) return std::int32_t(type);
  }
  return 0;
}

void add_cell(const Node& element, std::int32_t column, XlsxCells& read) {
  if (element.first_node() == nullptr) return;
  const auto type = attribute(element, "t");
  const Node* value = nullptr;
  const Node* formula = nullptr;
  const bool is_inline = type == "inlineStr";
  for_each_child(element, [&](const Node& part) {
    if (is_inline ? is_named(part, "is") : is_named(part, "v")) value = &part;
    if (is_named(part, "f")) formula = &part;
  });
  read.cells.push_back({type_named(type), read.last_line, column, index_in(attribute(element, "s")),
                        formula != nullptr ? 1 : 0});
  if (value != nullptr) (is_inline ? add_rich_text : add_text)(*value, read.texts);
  read.texts += cell_end;
  if (formula == nullptr) return;
  add_text(*formula, read.texts);
  read.texts += cell_end;
}

void add_row(const Node& row, XlsxCells& read) {
  const auto number = attribute(row, "r");
  read.last_line = number.empty() ? read.last_line + 1 : index_in(text::trimmed(number));
  auto height = attribute(row, "ht");
  if (is_set(attribute(row, "hidden")) || text::consume_number(height) == 0)
    read.hidden_lines.push_back(read.last_line);
  std::int32_t column = -1;
  for_each_child(row, [&](const Node& cell) {
    if (!is_named(cell, "c")) return;
    const auto reference = attribute(cell, "r");
    column = reference.empty() ? column + 1 : column_in(reference);
    add_cell(cell, column, read);
  });
}

void add_elements(const Node& parent, XlsxCells& read) {
  for_each_child(parent, [&](const Node& element) {
    if (is_named(element, "row")) {
      add_row(element, read);
    } else if (is_named(element, "mergeCell")) {
      read.merged.emplace_back(attribute(element, "ref"));
    } else if (is_named(element, "col") && is_set(attribute(element, "hidden"))) {
      read.hidden_columns.push_back(
          {index_in(attribute(element, "min")), index_in(attribute(element, "max"))});
    }
  });
}

}  // namespace

XlsxCells read_xlsx_cells(XmlPiece piece, std::int32_t last_line) {
  const Fragment sheet(piece, 2);
  XlsxCells read{.last_line = last_line};
  for_each_child(sheet.root(), [&](const Node& list) { add_elements(list, read); });
  return read;
}

std::string read_xlsx_texts(XmlPiece piece) {
  const Fragment list(piece, 1);
  std::string texts;
  for_each_child(list.root(), [&](const Node& item) {
    if (!is_named(item, "si")) return;
    add_rich_text(item, texts);
    texts += cell_end;
  });
  return texts;
}

}  // namespace gynrisk::cohort
