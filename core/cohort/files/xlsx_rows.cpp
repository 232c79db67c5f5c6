#include "cohort/files/xlsx_rows.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "cohort/table/sheet.hpp"
#include "error.hpp"
#include "findings/written_number.hpp"
#include "text/json.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

using text::concat;

// Excel's limits, and as many cells as stay well within a zip file's 4 GB.
constexpr std::size_t most_columns = 16'384;
constexpr std::size_t most_characters = 32'767;
constexpr double most_written_cells = 50e6;

constexpr double seconds_in_day = 86'400;
/// The number of 1 January 1970 in a workbook.
constexpr double day_of_1970 = 25'569;

/// In the order of `xlsx_formats`.
enum class Style : std::uint8_t { percent = 1, mm, cm, date, date_and_time, time };

[[noreturn]] void refuse_more_than(std::string_view what) {
  throw Error("table_too_large", concat({"An xlsx file holds ", what, " at most. Export CSV."}));
}

double consume_signed(std::string_view& text) {
  return text::consume(text, "-") ? -text::consume_number(text) : text::consume_number(text);
}

/// Divides by shifting the exponent, since 7 / 100 need not be the double nearest to 0.07.
double hundredth_of(std::string_view number) {
  const auto digits = number.substr(0, number.find('e'));
  auto power = number.substr(std::min(digits.size() + 1, number.size()));
  text::consume(power, "+");
  const int exponent = power.empty() ? 0 : int(consume_signed(power));
  const auto shifted = concat({digits, "e", std::to_string(exponent - 2)});
  std::string_view rest = shifted;
  return consume_signed(rest);
}

/// A typed cell that is more than a number, as the number that a workbook holds and its style.
std::optional<std::pair<double, Style>> styled(std::string_view text) {
  auto rest = text;
  const double number = consume_signed(rest);
  if (std::isnan(number)) return std::nullopt;
  if (rest == "%") return {{hundredth_of(text.substr(0, text.size() - 1)), Style::percent}};
  if (rest == " mm" || rest == " cm") return {{number, rest == " mm" ? Style::mm : Style::cm}};
  if (rest.size() == 6 && text::consume(rest, ":") && !text.starts_with('-')) {
    const double minutes = 60 * number + text::consume_number(rest);
    text::consume(rest, ":");
    return {{(60 * minutes + text::consume_number(rest)) / seconds_in_day, Style::time}};
  }
  const bool has_time = text.contains('T');
  const auto seconds = findings::read_written_time(concat({text, has_time ? "" : "T00:00"}));
  // Excel has no sound dates before March 1900.
  if (!seconds || text < "1900-03") return std::nullopt;
  return {{*seconds / seconds_in_day + day_of_1970, has_time ? Style::date_and_time : Style::date}};
}

bool is_plain_number(std::string_view text) {
  return !std::isnan(consume_signed(text)) && text.empty();
}

/// The length of a text as Excel counts it, in UTF-16.
std::size_t characters_in(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }) +
         std::ranges::count_if(text, [](char c) { return (c & 0xF8) == 0xF0; });
}

bool looks_escaped(std::string_view text) {
  return text.size() >= 7 && text.starts_with("_x") && text[6] == '_' &&
         text.substr(2, 4).find_first_not_of("0123456789ABCDEFabcdef") == std::string_view::npos;
}

bool is_ordinary(char c) {
  return c >= ' ' && c <= '~' && c != '&' && c != '<' && c != '>' && c != '"' && c != '_';
}

void add_cell_xml(Cell cell, std::string_view column, std::string_view line, std::string& xml) {
  const auto add = [&](std::string_view start, std::string_view value, std::string_view end) {
    text::append(xml, xml.size(), {"<c r=\"", column, line, start, value, end});
  };
  if (cell.typed && is_plain_number(cell.text)) return add("\"><v>", cell.text, "</v></c>");
  if (const auto number = cell.typed ? styled(cell.text) : std::nullopt) {
    return add(concat({"\" s=\"", whole(std::to_underlying(number->second)), "\"><v>"}),
               text::Json(number->first).text(), "</v></c>");
  }
  if (cell.text.size() > most_characters && characters_in(cell.text) > most_characters)
    refuse_more_than("32,767 characters in a cell");
  const bool has_spaces =
      text::trimmed(cell.text).size() < cell.text.size() || cell.text.contains('\n');
  const auto start = has_spaces
                         ? std::string_view(R"(" t="inlineStr"><is><t xml:space="preserve">)")
                         : std::string_view(R"(" t="inlineStr"><is><t>)");
  const bool is_plain = std::ranges::all_of(cell.text, [](char c) { return is_ordinary(c); });
  add(start, is_plain ? cell.text : xlsx_escaped(cell.text), "</t></is></c>");
}

}  // namespace

std::string xlsx_escaped(std::string_view text) {
  constexpr std::string_view hex = "0123456789ABCDEF";
  std::string escaped;
  while (!text.empty()) {
    const char c = text[0];
    if (text.starts_with("\uFFFE") || text.starts_with("\uFFFF")) {
      escaped += text.starts_with("\uFFFE") ? "_xFFFE_" : "_xFFFF_";
      text.remove_prefix(2);
    } else if (std::string_view("&<>\"").contains(c)) {
      escaped += concat({"&#", whole(c), ";"});
    } else if ((std::uint8_t(c) < ' ' && c != '\t' && c != '\n') || looks_escaped(text)) {
      escaped += concat({"_x00", hex.substr(c / 16, 1), hex.substr(c % 16, 1), "_"});
    } else {
      escaped += c;
    }
    text.remove_prefix(1);
  }
  return escaped;
}

std::uint32_t add_xlsx_rows(std::string_view packed, std::uint32_t last_line, std::size_t all_rows,
                            std::string& xml) {
  std::vector<std::string> letters;
  std::string line;
  for (std::size_t column = 0; !packed.empty();) {
    if (column == 0) {
      line = whole(++last_line);
      text::append(xml, xml.size(), {"<row r=\"", line, "\">"});
    }
    if (column == letters.size()) {
      if (column == most_columns) refuse_more_than("16,384 columns");
      if (double(column + 1) * double(all_rows) > most_written_cells)
        refuse_more_than("50 million cells");
      letters.push_back(column_letters(std::uint32_t(column)));
    }
    const bool typed = packed.size() > 1 && packed[0] == typed_number;
    if (typed) packed.remove_prefix(1);
    const std::size_t size =
        std::find_if(packed.begin(), packed.end() - 1, ends_cell) - packed.begin();
    if (size > 0) add_cell_xml({packed.substr(0, size), typed}, letters[column], line, xml);
    column = packed[size] == row_end ? 0 : column + 1;
    if (column == 0) xml += "</row>";
    packed.remove_prefix(size + 1);
  }
  return last_line;
}

}  // namespace gynrisk::cohort
