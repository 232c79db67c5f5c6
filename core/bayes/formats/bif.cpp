#include "bayes/formats/bif.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "bayes/formats/limits.hpp"
#include "text/strings.hpp"

namespace gynrisk::bayes::formats {
namespace {

using text::concat;

/// Square brackets are no marks here, because bnlearn leaves them bare in states such as [28_48].
constexpr Syntax bif_syntax{.marks = "{}()|,;", .c_comments = true};

/// Commas between names are optional, but some tools leave a name's own spaces unquoted. So where
/// there are more words than `count`, only commas divide them.
Words read_names(Scanner& scanner, std::string_view close, std::optional<std::size_t> count = {}) {
  Words words;
  Words phrases;
  for (bool starts_phrase = true; !scanner.accept(close); starts_phrase = scanner.accept(",")) {
    limits::all_states.check(words.size() + 1, scanner.line());
    const Word& word = words.emplace_back(scanner.word());
    if (starts_phrase) {
      phrases.push_back(word);
    } else {
      phrases.back().text += " " + word.text;
    }
  }
  return phrases.size() == count ? phrases : words;
}

/// type discrete [ 2 ] { yes, no };
Words read_states(Scanner& scanner, const Word& node) {
  const std::size_t line = scanner.line();
  std::string type;
  while (!scanner.at_any({"{", ";"})) type += scanner.word().text + " ";
  Scanner parts(type, {.marks = "[]"}, line);
  if (!parts.accept("discrete")) parts.expected("“discrete”, the only type that is supported");
  parts.expect("[");
  const Numbers count = parts.numbers("]");
  if (!parts.at_end()) parts.expected("“{”");
  if (count.size() != 1 || count[0].value < 0) refuse(node.line, {"expected a count of states"});
  scanner.expect("{");
  Words states = read_names(scanner, "}", static_cast<std::size_t>(std::min(count[0].value, 1e9)));
  if (static_cast<double>(states.size()) != count[0].value) {
    refuse(count[0].line, {text::in_quotes(node.text), " lists ", std::to_string(states.size()),
                           " states, which is not the number that it declares"});
  }
  scanner.accept(";");
  return states;
}

Declaration read_variable(Scanner& scanner) {
  Declaration node{.name = scanner.word()};
  scanner.expect("{");
  while (!scanner.accept("}")) {
    if (scanner.accept("type")) {
      if (!node.states.empty()) refuse(scanner.line(), {"the type is given twice"});
      node.states = read_states(scanner, node.name);
    } else if (scanner.accept("property")) {
      if (!scanner.at(";")) {
        const Word key = scanner.word();
        if (scanner.accept("=") && scanner.at_quote()) {
          keep(node.properties, key, scanner.word().text);
        }
      }
      scanner.skip_past(";");
    } else {
      scanner.expected("“type”, “property” or “}”");
    }
  }
  return node;
}

/// (yes, no) 0.1, 0.9;
void read_row(Scanner& scanner, Draft& draft, std::size_t node) {
  const std::size_t line = scanner.line();
  const std::vector<std::size_t>& parents = draft.nodes()[node].parents;
  const Words states = read_names(scanner, ")", parents.size());
  if (states.size() != parents.size()) refuse(line, {"a row must name one state of each parent"});
  std::size_t row = 0;
  for (std::size_t i = 0; i < parents.size(); ++i) {
    row = row * draft.nodes()[parents[i]].states.size() + draft.state(parents[i], states[i]);
  }
  draft.set_row(node, row, scanner.numbers(";", {","}), line);
}

/// Unlike in every other format, the node's own state changes slowest in a flat table.
void read_flat_table(Scanner& scanner, Draft& draft, std::size_t node) {
  const std::size_t line = scanner.line();
  const Numbers by_state = scanner.numbers(";", {","});
  draft.check_count(node, by_state.size(), draft.nodes()[node].table.size(), "probabilities", line);
  const std::size_t rows = draft.rows(node);
  Numbers numbers(by_state.size() / rows);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t state = 0; state < numbers.size(); ++state) {
      numbers[state] = by_state[state * rows + row];
    }
    draft.set_row(node, row, numbers, line);
  }
}

void read_probability(Scanner& scanner, Draft& draft) {
  scanner.expect("(");
  const Word child = scanner.word();
  if (!scanner.accept("|")) scanner.accept(",");
  const std::size_t node = draft.open_table(child, read_names(scanner, ")"));
  scanner.expect("{");
  std::optional<Numbers> fallback;
  while (!scanner.accept("}")) {
    if (scanner.accept("(")) {
      read_row(scanner, draft, node);
    } else if (scanner.accept("table")) {
      read_flat_table(scanner, draft, node);
    } else if (!fallback && scanner.accept("default")) {
      fallback = scanner.numbers(";", {","});
    } else if (scanner.accept("property")) {
      scanner.skip_past(";");
    } else {
      scanner.expected("a row, “table” or “}”");
    }
  }
  for (std::size_t row = 0; fallback && row < draft.rows(node); ++row) {
    if (!draft.has_row(node, row)) draft.set_row(node, row, *fallback, child.line);
  }
}

bool fits_bif_node(std::string_view name) {
  constexpr std::array<std::string_view, 8> keywords{
      "network", "variable", "probability", "property", "type", "discrete", "default", "table"};
  return is_identifier(name) && std::ranges::count(keywords, name) == 0;
}

bool fits_bif_state(std::string_view name) {
  return is_identifier(name) ? fits_bif_node(name) : is_plain_state(name);
}

}  // namespace

Draft read_bif(std::string_view text) {
  Draft draft;
  std::vector<Scanner> tables;  // read last, as one may come before a variable that it names
  for (Scanner scanner(text, bif_syntax); !scanner.at_end();) {
    if (scanner.accept("network")) {
      scanner.skip_past("}");
    } else if (scanner.accept("variable")) {
      draft.declare(read_variable(scanner));
    } else if (scanner.accept("probability")) {
      limits::nodes.check(tables.size() + 1, scanner.line());
      tables.push_back(scanner);
      scanner.skip_past("}");
    } else {
      scanner.expected("“variable” or “probability”");
    }
    scanner.accept(";");
  }
  for (Scanner& table : tables) read_probability(table, draft);
  return draft;
}

std::string write_bif(const Network& network, Labels labels) {
  const std::vector<SpelledNode> spelled = spell(network, labels, {fits_bif_node, fits_bif_state});
  std::string out = "network gynrisk {\n}\n";
  for (const auto& [name, states, properties, label] : spelled) {
    out += concat({"variable ", name, " {\n  type discrete [ ", std::to_string(states.size()),
                   " ] { ", joined(states, ", "), " };\n"});
    for (const auto& [key, value] : properties) {
      out += concat({"  property ", key, " = \"", value, "\";\n"});
    }
    out += "}\n";
  }
  for (std::size_t index = 0; index < spelled.size(); ++index) {
    const Node& node = network.nodes()[index];
    const bool root = node.parents.empty();
    out += concat({"probability ( ", spelled[index].name, root ? "" : " | ",
                   joined(parent_names(spelled, node), ", "), " ) {\n"});
    const std::size_t width = node.states.size();
    for (std::size_t row = 0; row < node.table.size() / width; ++row) {
      std::vector<std::string> given;
      for (const std::size_t state : parent_states(network.nodes(), node, row)) {
        given.push_back(spelled[node.parents[given.size()]].states[state]);
      }
      out += concat({"  ", root ? "table" : "(" + joined(given, ", ") + ")", " ",
                     spell(std::span(node.table).subspan(row * width, width), ", "), ";\n"});
      limits::bytes.check(out.size());  // each row repeats its parents' states
    }
    out += "}\n";
  }
  return out;
}

}  // namespace gynrisk::bayes::formats
