#include "bayes/formats/net.hpp"

#include <algorithm>
#include <array>

#include "text/strings.hpp"

namespace gynrisk::bayes::formats {
namespace {

using text::concat;
using text::in_quotes;

constexpr Syntax net_syntax{.marks = "{}()|=;", .line_comment = "%"};

/// { key = value; ... }. `read` consumes the values that it wants, with their semicolons.
void read_attributes(Scanner& scanner, auto read) {
  scanner.expect("{");
  while (!scanner.accept("}")) {
    const Word key = scanner.word();
    scanner.expect("=");
    if (!read(key)) scanner.skip_past(";");
  }
}

/// Hugin leaves the states of a numbered node unlabelled and gives a value for each; an interval
/// node has one value more, as they are its edges.
void label_states(Words& states, const Words& values) {
  for (std::size_t i = 0; i < states.size(); ++i) {
    std::string& label = states[i].text;
    if (!label.empty()) continue;
    if (values.size() == states.size() + 1) {
      label = concat({values[i].text, " to ", values[i + 1].text});
    } else {
      label = values.size() == states.size() ? values[i].text : "State " + std::to_string(i);
    }
  }
}

Declaration read_node(Scanner& scanner) {
  Declaration node{.name = scanner.word()};
  Words values;
  read_attributes(scanner, [&](const Word& key) {
    if (key.text == "states" || key.text == "state_values") {
      scanner.expect("(");
      (key.text == "states" ? node.states : values) = scanner.words(")");
    } else if (!scanner.at_quote()) {
      return false;
    } else {
      std::string value;
      while (scanner.at_quote()) value += scanner.word().text;  // adjacent strings are one
      if (key.text == "label") node.label = value;
      keep(node.properties, key, value);
    }
    scanner.expect(";");
    return true;
  });
  label_states(node.states, values);
  return node;
}

void read_potential(Scanner& scanner, Draft& draft) {
  scanner.expect("(");
  const Word child = scanner.word();
  if (!scanner.accept("|") && !scanner.at(")")) scanner.expected("“|” or “)”");
  const std::size_t node = draft.open_table(child, scanner.words(")"));
  read_attributes(scanner, [&](const Word& key) {
    if (key.text != "data") return false;
    draft.set_table(node, scanner.numbers(";", {"(", ")"}), key.line);
    return true;
  });
}

void refuse_other_kinds(Scanner& scanner) {
  if (!scanner.at_any({"continuous", "decision", "utility", "function", "instance", "temporal"})) {
    return;
  }
  const Word kind = scanner.word();
  scanner.accept("node");
  refuse(kind.line, {"only discrete chance nodes are supported, and ",
                     in_quotes(scanner.word().text), " is declared as ", in_quotes(kind.text)});
}

bool fits_net_node(std::string_view name) {
  constexpr std::array<std::string_view, 14> keywords{
      "net",     "class",    "node",     "potential", "discrete", "continuous", "decision",
      "utility", "function", "instance", "temporal",  "data",     "label",      "states"};
  // pgmpy takes the end of `lymph_node` for a declaration.
  return is_identifier(name) && std::ranges::count(keywords, name) == 0 && !name.ends_with("node");
}

/// Hugin takes any label, but bnlearn, pgmpy and pyAgrum look for their marks even inside quotes.
std::string shown_in_net(std::string_view label) {
  std::string shown;
  for (const char c : label) {
    if (c == '%') {
      shown += " per cent";
    } else if (c == '(' || c == ')') {
      shown += c == '(' ? '[' : ']';
    } else {
      const bool is_mark = std::string_view("\"\\{};=").contains(c);
      shown += is_mark || static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
    // These would open a declaration or a comment.
    if (shown.ends_with("node ") || shown.ends_with("//") || shown.ends_with("/*"))
      shown.back() = '-';
  }
  return shown;
}

/// One row a line, inside a pair of brackets for each parent.
std::string nested_table(const Network& network, const Node& node) {
  const std::size_t width = node.states.size();
  std::string out;
  for (std::size_t start = 0; start < node.table.size(); start += width) {
    std::string row = concat({"(", spell(std::span(node.table).subspan(start, width), " "), ")"});
    std::size_t block = width;
    for (std::size_t i = node.parents.size(); i-- > 0;) {
      block *= network.nodes()[node.parents[i]].states.size();
      if (start % block == 0) row.insert(0, "(");
      if ((start + width) % block == 0) row += ')';
    }
    out += "\n    " + row;
  }
  return out;
}

}  // namespace

Draft read_net(std::string_view text) {
  Draft draft;
  Scanner scanner(text, net_syntax);
  const bool is_class = scanner.accept("class");
  if (is_class) scanner.skip_past("{");
  while (!scanner.accept(is_class ? "}" : "")) {
    scanner.accept("discrete");
    refuse_other_kinds(scanner);
    if (scanner.accept("net")) {
      read_attributes(scanner, [](const Word&) { return false; });
    } else if (scanner.accept("node")) {
      draft.declare(read_node(scanner));
    } else if (scanner.accept("potential")) {
      read_potential(scanner, draft);
    } else if (is_class) {  // the class's own attributes stand among its nodes
      scanner.word();
      scanner.expect("=");
      scanner.skip_past(";");
    } else {
      scanner.expected("“node” or “potential”");
    }
  }
  if (!scanner.at_end()) scanner.expected("the file to end after one class");
  return draft;
}

std::string write_net(const Network& network, Labels labels) {
  const std::vector<SpelledNode> spelled =
      spell(network, labels, {fits_net_node, is_plain_state, shown_in_net});
  std::string out = "net\n{\n  node_size = (100 40);\n}\n";
  for (const auto& [name, states, properties, label] : spelled) {
    out += concat({"\nnode ", name, "\n{\n  label = \"", label, "\";\n  states = (\"",
                   joined(states, "\" \""), "\");\n"});
    for (const auto& [key, value] : properties) out += concat({"  ", key, " = \"", value, "\";\n"});
    out += "}\n";
  }
  for (std::size_t index = 0; index < spelled.size(); ++index) {
    const Node& node = network.nodes()[index];
    out += concat({"\npotential (", spelled[index].name, node.parents.empty() ? "" : " | ",
                   joined(parent_names(spelled, node), " "),
                   ")\n{\n  data =", nested_table(network, node), ";\n}\n"});
  }
  return out;
}

}  // namespace gynrisk::bayes::formats
