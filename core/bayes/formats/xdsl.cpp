#include "bayes/formats/xdsl.hpp"

#include <cmath>
#include <map>

#include "bayes/formats/noisy_max.hpp"
#include "bayes/reasoning/parents_first.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::bayes::formats {
namespace {

using text::concat;
using text::in_quotes;

using Titles = std::map<std::string, std::string>;
using Effects = std::vector<std::vector<double>>;

/// GeNIe keeps titles among its drawing instructions, where submodels may nest.
void collect_labels(const Element& element, Titles& labels) {
  for (const Element& child : element.children) {
    if (element.is("node") && child.is("name")) {
      labels[element.attribute("id").text] = child.word().text;
    }
    collect_labels(child, labels);
  }
}

Declaration read_node(const Element& element, Titles& labels) {
  Declaration node{.name = element.attribute("id")};
  node.label = labels[node.name.text];
  if (!element.is("cpt") && !element.is("deterministic") && !element.is("noisymax")) {
    refuse(element.line, {"only chance, deterministic and noisy-MAX nodes are supported, and ",
                          in_quotes(node.name.text), " is declared as ", in_quotes(element.name)});
  }
  if (!element.attribute("dynamic").text.empty()) {
    refuse(element.line, {"dynamic networks are not supported; unroll this one in GeNIe first"});
  }
  for (const Element* state : element.all("state")) node.states.push_back(state->attribute("id"));
  for (const Element* property : element.all("property")) {
    keep(node.properties, property->attribute("id"), property->word().text);
  }
  return node;
}

void set_row(Draft& draft, std::size_t node, std::size_t row, const std::vector<double>& values,
             std::size_t line) {
  Numbers numbers;
  for (const double value : values) numbers.push_back({value, line});
  draft.set_row(node, row, numbers, line);
}

/// One state is named for each row.
void read_deterministic(const Element& element, Draft& draft, std::size_t node) {
  const Element& results = element.one("resultingstates");
  std::size_t row = 0;
  for (Scanner scanner = results.scan(); !scanner.at_end(); ++row) {
    std::vector<double> certain(draft.nodes()[node].states.size());
    certain[draft.state(node, scanner.word())] = 1;
    if (row < draft.rows(node)) set_row(draft, node, row, certain, results.line);
  }
  draft.check_count(node, row, draft.rows(node), "resulting states", results.line);
}

/// `strengths` lists each parent's states by index, strongest first. `parameters` gives the effect
/// of each in that order, and lastly the leak.
void read_noisy_max(const Element& element, Draft& draft, std::size_t index) {
  const Node& node = draft.nodes()[index];
  const std::size_t width = node.states.size();
  std::size_t causes = 0;
  for (const std::size_t parent : node.parents) causes += draft.nodes()[parent].states.size();
  const Numbers strengths = causes > 0 ? element.one("strengths").scan().numbers() : Numbers{};
  const Numbers parameters = element.one("parameters").scan().numbers();
  draft.check_count(index, strengths.size(), causes, "strengths", element.line);
  draft.check_count(index, parameters.size(), (causes + 1) * width, "parameters", element.line);
  const auto effect = [&](std::size_t cause) {
    return draft.distribution(index, std::span(parameters).subspan(cause * width, width));
  };

  std::vector<Effects> by_parent;
  std::size_t cause = 0;
  for (const std::size_t parent : node.parents) {
    Effects& by_state = by_parent.emplace_back(draft.nodes()[parent].states.size());
    for (const std::size_t end = cause + by_state.size(); cause < end; ++cause) {
      const auto [state, line] = strengths[cause];
      if (state < 0 || state >= static_cast<double>(by_state.size()) ||
          state != std::floor(state) || !by_state[static_cast<std::size_t>(state)].empty()) {
        refuse(line, {"the strengths of ", in_quotes(node.name), " must list each state of ",
                      in_quotes(draft.nodes()[parent].name), " once"});
      }
      by_state[static_cast<std::size_t>(state)] = effect(cause);
    }
    if (effect(cause - 1).back() != 1) {
      refuse(element.line, {"the weakest state of ", in_quotes(draft.nodes()[parent].name),
                            " must have no effect on ", in_quotes(node.name)});
    }
  }

  const std::vector<double> leak = effect(causes);
  for (std::size_t row = 0; row < draft.rows(index); ++row) {
    std::vector<std::span<const double>> effects;
    for (const std::size_t state : parent_states(draft.nodes(), node, row)) {
      effects.emplace_back(by_parent[effects.size()][state]);
    }
    effects.emplace_back(leak);
    set_row(draft, index, row, noisy_max(effects), element.line);
  }
}

std::string shown_in_xdsl(std::string_view label) {
  return std::string(fits_xml(label) ? label : "");
}

/// A node's title, and a place on a grid so that GeNIe does not draw the nodes on top of each
/// other.
std::string drawing(const std::string& id, const std::string& title, std::size_t place) {
  const double left = 20 + 160 * static_cast<double>(place % 6);
  const double top = 20 + 100 * std::floor(static_cast<double>(place) / 6);
  return concat({"      <node id=\"", id, "\">\n        <name>", escaped_for_xml(title), R"(</name>
        <interior color="ffffff" />
        <outline color="000000" />
        <font color="000000" name="Arial" size="8" />
        <position>)",
                 text::fixed(left, 0), " ", text::fixed(top, 0), " ", text::fixed(left + 120, 0),
                 " ", text::fixed(top + 50, 0), "</position>\n      </node>\n"});
}

}  // namespace

Draft read_xdsl(const Element& root) {
  Titles labels;
  for (const Element* extensions : root.all("extensions")) collect_labels(*extensions, labels);
  const std::vector<Element>& elements = root.one("nodes").children;
  Draft draft;
  for (const Element& element : elements) draft.declare(read_node(element, labels));
  for (const Element& element : elements) {
    const Words parents =
        element.all("parents").empty() ? Words{} : element.one("parents").scan().words();
    const std::size_t node = draft.open_table(element.attribute("id"), parents);
    if (element.is("deterministic")) {
      read_deterministic(element, draft, node);
    } else if (element.is("noisymax")) {
      read_noisy_max(element, draft, node);
    } else {
      const Element& table = element.one("probabilities");
      draft.set_table(node, table.scan().numbers(), table.line);
    }
  }
  return draft;
}

std::string write_xdsl(const Network& network, Labels labels) {
  const std::vector<SpelledNode> spelled =
      spell(network, labels, {is_identifier, is_identifier, shown_in_xdsl});
  std::string out =
      concat({xml_declaration, "<smile version=\"1.0\" id=\"gynrisk\">\n  <nodes>\n"});
  std::string drawings;
  std::size_t place = 0;
  for (const std::size_t index : parents_first(network)) {  // as GeNIe writes them
    const Node& node = network.nodes()[index];
    const auto& [name, states, properties, label] = spelled[index];
    out += concat({"    <cpt id=\"", name, "\">\n"});
    for (const std::string& state : states) out += concat({"      <state id=\"", state, "\" />\n"});
    if (!node.parents.empty()) {
      out += concat({"      <parents>", joined(parent_names(spelled, node), " "), "</parents>\n"});
    }
    out += concat({"      <probabilities>", spell(node.table, " "), "</probabilities>\n"});
    for (const auto& [key, value] : properties) {
      out += concat({"      <property id=\"", key, "\">", value, "</property>\n"});
    }
    out += "    </cpt>\n";
    drawings += drawing(name, label, place++);
  }
  return concat({out, "  </nodes>\n  <extensions>\n",
                 R"(    <genie version="1.0" app="gynrisk" name="gynrisk">)", "\n", drawings,
                 "    </genie>\n  </extensions>\n</smile>\n"});
}

}  // namespace gynrisk::bayes::formats
