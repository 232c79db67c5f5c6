#include "bayes/learning/expected_counts.hpp"

#include <algorithm>

namespace gynrisk::bayes {
namespace {

/// Of all groups together: 64 MiB.
constexpr std::size_t most_entries_kept = 1 << 24;

/// Lists a case's groups and marks their tables. Returns false if one is too large.
bool list_groups(Gaps& gaps, std::span<const State> states, std::vector<GapGroup>& groups,
                 std::vector<bool>& has_gap) {
  groups.clear();
  has_gap.assign(states.size(), false);
  for (std::size_t node = 0; node < states.size(); ++node) {
    if (states[node] != missing || has_gap[node]) continue;
    const GapGroup* const group = gaps.group_of(states, node);
    if (group == nullptr) return false;
    for (const std::size_t table : groups.emplace_back(*group).tables) has_gap[table] = true;
  }
  return true;
}

std::size_t entry_selected(std::span<const Node> nodes, std::size_t node,
                           std::span<const State> states) {
  std::size_t row = 0;
  for (const std::size_t parent : nodes[node].parents)
    row = row * nodes[parent].states.size() + states[parent];
  return row * nodes[node].states.size() + states[node];
}

}  // namespace

ExpectedCounts::ExpectedCounts(const Network& network, const Cases& cases) {
  check_same_variables(cases.variables(), variables_of(network));
  const std::vector<Node>& nodes = network.nodes();
  for (const Node& node : nodes) observed_.emplace_back(node.table.size());
  Gaps gaps(network);
  std::vector<State> states(nodes.size());
  std::vector<GapGroup> groups;
  std::vector<bool> has_gap;
  std::size_t entries_kept = 0;
  for (std::size_t row = 0; row < cases.size(); ++row) {
    cases.copy_row(row, states);
    if (!list_groups(gaps, states, groups, has_gap) ||
        (!groups.empty() && entries_kept > most_entries_kept)) {
      ++unlisted_[states];
      continue;
    }
    for (const GapGroup& group : groups) {
      if (++groups_[group] == 1) entries_kept += group.entries.size();
    }
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      if (!has_gap[node]) ++observed_[node][entry_selected(nodes, node, states)];
    }
  }
}

Counts ExpectedCounts::under(const Network& network) const {
  Counts counts = observed_;
  std::vector<double> probabilities;
  for (const auto& [group, cases] : groups_) {
    group.weigh(network, probabilities);
    const std::uint32_t* entry = group.entries.data();
    for (const std::size_t table : group.tables) {
      double* const sums = counts[table].data();
      for (const double probability : probabilities) sums[*entry++] += cases * probability;
    }
  }
  if (unlisted_.empty()) return counts;
  Gaps gaps(network);
  for (const auto& [states, cases] : unlisted_) gaps.add_expected(states, cases, counts);
  return counts;
}

}  // namespace gynrisk::bayes
