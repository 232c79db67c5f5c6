#include "bayes/formats/draft.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bayes/formats/limits.hpp"
#include "error.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::bayes::formats {
namespace {

using text::in_quotes;

/// How far a row's sum may be from 1: 0.001, and enough over to admit 3 x 0.333 in binary.
constexpr double row_tolerance = 1.000001e-3;
constexpr double unwritten = -1;

}  // namespace

void Draft::declare(Declaration declaration) {
  const auto& [name, line] = declaration.name;
  limits::nodes.check(nodes_.size() + 1, line);
  limits::states.check(declaration.states.size(), line);
  limits::all_states.check(states_ += declaration.states.size(), line);
  if (name.empty()) refuse(line, {"a node has no name"});
  if (declaration.states.empty()) refuse(line, {in_quotes(name), " has no states"});
  if (!indices_.emplace(name, nodes_.size()).second) {
    refuse(line, {in_quotes(name), " is declared twice"});
  }
  Node node{.name = name};
  Notes notes{line, std::move(declaration.label), std::move(declaration.properties), {}};
  for (const Word& state : declaration.states) {
    if (!notes.states.emplace(state.text, node.states.size()).second) {
      refuse(state.line, {in_quotes(name), " has the state ", in_quotes(state.text), " twice"});
    }
    node.states.push_back(state.text);
  }
  nodes_.push_back(std::move(node));
  notes_.push_back(std::move(notes));
}

std::size_t Draft::index_of(const Word& name) const {
  const auto found = indices_.find(name.text);
  if (found == indices_.end())
    refuse(name.line, {"no node ", in_quotes(name.text), " is declared"});
  return found->second;
}

std::size_t Draft::state(std::size_t node, const Word& name) const {
  const auto found = notes_[node].states.find(name.text);
  if (found == notes_[node].states.end()) {
    refuse(name.line, {in_quotes(nodes_[node].name), " has no state ", in_quotes(name.text)});
  }
  return found->second;
}

std::size_t Draft::open_table(const Word& child, const Words& parents) {
  const std::size_t index = index_of(child);
  Node& node = nodes_[index];
  if (!node.table.empty()) refuse(child.line, {in_quotes(node.name), " has a second table"});
  limits::parents.check(parents.size(), child.line);
  std::uint64_t size = node.states.size();
  for (const Word& name : parents) {
    const std::size_t parent = index_of(name);
    if (std::ranges::count(node.parents, parent) > 0) {
      refuse(name.line, {in_quotes(node.name), " has the parent ", in_quotes(name.text), " twice"});
    }
    node.parents.push_back(parent);
    limits::probabilities.check(size *= nodes_[parent].states.size(), child.line);
  }
  limits::probabilities.check(probabilities_ += size, child.line);
  node.table.assign(static_cast<std::size_t>(size), unwritten);
  notes_[index].line = child.line;
  return index;
}

std::size_t Draft::rows(std::size_t node) const {
  return nodes_[node].table.size() / nodes_[node].states.size();
}

bool Draft::has_row(std::size_t node, std::size_t row) const {
  return nodes_[node].table[row * nodes_[node].states.size()] != unwritten;
}

void Draft::set_row(std::size_t node, std::size_t row, std::span<const Number> numbers,
                    std::size_t line) {
  const std::size_t width = nodes_[node].states.size();
  check_count(node, numbers.size(), width, "probabilities in a row", line);
  if (has_row(node, row))
    refuse(line, {"a row of ", in_quotes(nodes_[node].name), " is given twice"});
  std::ranges::copy(distribution(node, numbers), &nodes_[node].table[row * width]);
}

void Draft::set_table(std::size_t node, std::span<const Number> numbers, std::size_t line) {
  const std::size_t width = nodes_[node].states.size();
  check_count(node, numbers.size(), nodes_[node].table.size(), "probabilities", line);
  for (std::size_t row = 0; row < rows(node); ++row) {
    set_row(node, row, numbers.subspan(row * width, width), line);
  }
}

void Draft::check_count(std::size_t node, std::size_t found, std::size_t needed,
                        std::string_view of, std::size_t line) const {
  if (found == needed) return;
  refuse(line, {in_quotes(nodes_[node].name), " needs ", std::to_string(needed), " ", of,
                ", but has ", std::to_string(found)});
}

std::vector<double> Draft::distribution(std::size_t node, std::span<const Number> numbers) const {
  double sum = 0;
  for (const auto [value, line] : numbers) {
    if (value < 0) {
      refuse(line, {"the table of ", in_quotes(nodes_[node].name), " holds ", text::plain(value),
                    ", which is not a probability"});
    }
    sum += value;
  }
  if (!(std::abs(sum - 1) <= row_tolerance)) {
    refuse(numbers.front().line, {"a row of ", in_quotes(nodes_[node].name), " sums to ",
                                  text::plain(sum), ", not to 1"});
  }
  if (std::abs(sum - 1) < rounding_of_a_sum) sum = 1;
  std::vector<double> row;
  row.reserve(numbers.size());
  for (const Number& number : numbers) row.push_back(number.value / sum);
  return row;
}

void Draft::check_complete(std::size_t index) const {
  const Node& node = nodes_[index];
  if (std::ranges::count(node.table, unwritten) == std::ssize(node.table)) {
    refuse(notes_[index].line, {in_quotes(node.name), " has no table of probabilities"});
  }
  for (std::size_t row = 0; row < rows(index); ++row) {
    if (has_row(index, row)) continue;
    std::vector<std::string> states;
    for (const std::size_t state : parent_states(nodes_, node, row)) {
      states.push_back(in_quotes(nodes_[node.parents[states.size()]].states[state]));
    }
    refuse(notes_[index].line,
           {in_quotes(node.name), " has no row for ", text::listed(states, "and")});
  }
}

NetworkFile Draft::finish(Format format) && {
  if (nodes_.empty()) refuse(1, {"the network has no nodes"});
  for (std::size_t node = 0; node < nodes_.size(); ++node) check_complete(node);

  std::vector<std::string> labels;
  std::map<std::string, std::size_t> lines;  // by how Network's messages begin
  for (std::size_t node = 0; node < nodes_.size(); ++node) {
    Notes& notes = notes_[node];
    restore_names(nodes_[node], notes.label, notes.properties);
    labels.push_back(notes.label.empty() ? nodes_[node].name : notes.label);
    lines["Node \"" + nodes_[node].name + "\": "] = notes.line;
  }
  try {
    return {format, Network(std::move(nodes_)), std::move(labels)};
  } catch (const Error& error) {  // a cycle, or two names that were restored to the same
    const std::string_view cause = error.what();
    const auto culprit = std::ranges::find_if(
        lines, [&](const auto& node) { return cause.starts_with(node.first); });
    refuse(culprit == lines.end() ? 1 : culprit->second, {cause.substr(0, cause.size() - 1)});
  }
}

std::vector<std::size_t> parent_states(std::span<const Node> nodes, const Node& node,
                                       std::size_t row) {
  std::vector<std::size_t> states(node.parents.size());
  for (std::size_t i = states.size(); i-- > 0;) {
    const std::size_t count = nodes[node.parents[i]].states.size();
    states[i] = row % count;
    row /= count;
  }
  return states;
}

}  // namespace gynrisk::bayes::formats
