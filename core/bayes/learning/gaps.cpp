#include "bayes/learning/gaps.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "bayes/reasoning/likelihood_weighting.hpp"
#include "error.hpp"

namespace gynrisk::bayes {
namespace {

constexpr std::size_t most_listed = 1'024;

[[noreturn]] void refuse_impossible() {
  throw Error("invalid_cases", "The network holds one of the cases to be impossible.");
}

}  // namespace

void GapGroup::weigh(const Network& network, std::vector<double>& probabilities) const {
  probabilities.assign(entries.size() / tables.size(), 1);
  const std::uint32_t* entry = entries.data();
  for (const std::size_t table : tables) {
    const double* const numbers = network.nodes()[table].table.data();
    double sum = 0;
    for (double& probability : probabilities) sum += probability *= numbers[*entry++];
    if (sum == 0) refuse_impossible();
    // A node with many children would otherwise underflow.
    if (sum < 1e-20 || table == tables.back()) {
      for (double& probability : probabilities) probability /= sum;
    }
  }
}

Gaps::Gaps(const Network& network)
    : network_(network),
      axes_(network.nodes().size()),
      tables_of_(axes_.size()),
      strides_(axes_.size()),
      evidence_(axes_.size()) {
  for (const Node& node : network.nodes()) state_counts_.push_back(node.states.size());
  for (std::size_t table = 0; table < axes_.size(); ++table) {
    std::uint32_t stride = 1;
    const auto add_axis = [&](std::size_t node) {
      axes_[table].push_back({node, stride});
      tables_of_[node].push_back(table);
      stride *= static_cast<std::uint32_t>(state_counts_[node]);
    };
    add_axis(table);
    std::ranges::for_each(network.nodes()[table].parents | std::views::reverse, add_axis);
  }
}

const GapGroup* Gaps::group_of(std::span<const State> states, std::size_t node) {
  auto& [tables, entries] = group_;
  members_.assign(1, node);
  tables.clear();
  std::size_t combinations = state_counts_[node];
  for (std::size_t at = 0; at < members_.size(); ++at) {
    for (const std::size_t table : tables_of_[members_[at]]) {
      if (at > 0 && std::ranges::contains(tables, table)) continue;
      tables.push_back(table);
      for (const Axis axis : axes_[table]) {
        if (states[axis.node] != missing || std::ranges::contains(members_, axis.node)) continue;
        members_.push_back(axis.node);
        combinations *= state_counts_[axis.node];
        if (combinations > most_listed) return nullptr;
      }
    }
  }
  entries.resize(tables.size() * combinations);
  for (std::size_t at = 0; at < tables.size(); ++at)
    list_entries(states, tables[at], std::span(entries).subspan(at * combinations, combinations));
  return &group_;
}

void Gaps::list_entries(std::span<const State> states, std::size_t table,
                        std::span<std::uint32_t> entries) {
  entries[0] = 0;
  for (const auto [node, stride] : axes_[table]) {
    if (states[node] == missing) {
      strides_[node] = stride;
    } else {
      entries[0] += states[node] * stride;
    }
  }
  std::size_t period = 1;
  for (const std::size_t node : members_) {
    const std::uint32_t stride = std::exchange(strides_[node], 0);
    for (std::size_t at = period; at < period * state_counts_[node]; ++at)
      entries[at] = entries[at - period] + stride;
    period *= state_counts_[node];
  }
}

Posteriors Gaps::query(std::span<const State> states) {
  if (!tree_) tree_.emplace(network_, JunctionTree::max_entries, 1);
  for (std::size_t node = 0; node < states.size(); ++node)
    evidence_[node] =
        states[node] == missing ? std::nullopt : std::optional<std::size_t>(states[node]);
  auto posteriors = tree_->query(evidence_);
  if (!posteriors) refuse_impossible();
  return std::move(*posteriors);
}

void Gaps::add_expected(std::span<const State> states, double weight, Counts& counts) {
  query(states);
  if (tree_) tree_->add_families(evidence_, weight, counts);
}

void Gaps::draw(std::span<State> states, stats::Random& random) {
  for (std::size_t node = 0; node < states.size(); ++node) {
    if (states[node] != missing) continue;
    if (group_of(states, node) == nullptr) {
      states[node] = static_cast<State>(draw_position(query(states).marginals[node], random));
      continue;
    }
    group_.weigh(network_, probabilities_);
    std::size_t combination = draw_position(probabilities_, random);
    for (const std::size_t member : members_) {
      states[member] = static_cast<State>(combination % state_counts_[member]);
      combination /= state_counts_[member];
    }
  }
}

double Gaps::probability(std::span<const State> states, std::size_t node, std::size_t state) {
  if (group_of(states, node) == nullptr) return query(states).marginals[node][state];
  group_.weigh(network_, probabilities_);
  double sum = 0;
  for (std::size_t at = state; at < probabilities_.size(); at += state_counts_[node])
    sum += probabilities_[at];
  return sum;
}

}  // namespace gynrisk::bayes
