#include "bayes/reasoning/relevant_part.hpp"

#include <utility>

namespace gynrisk::bayes {
namespace {

/// Marks the `pending` nodes, and all to which `spread(node, add)` leads from them.
std::vector<bool> flooded(std::size_t count, std::vector<std::size_t> pending, auto spread) {
  std::vector<bool> marked(count);
  while (!pending.empty()) {
    const std::size_t node = pending.back();
    pending.pop_back();
    if (marked[node]) continue;
    marked[node] = true;
    spread(node, [&](std::size_t next) { pending.push_back(next); });
  }
  return marked;
}

std::vector<bool> needed_tables(std::span<const Node> nodes, std::span<const std::size_t> wanted,
                                Evidence evidence) {
  std::vector<std::size_t> ends = observed_nodes(evidence);
  ends.insert(ends.end(), wanted.begin(), wanted.end());
  std::vector<std::vector<std::size_t>> children(nodes.size());  // of those that lead to an end
  flooded(nodes.size(), std::move(ends), [&](std::size_t node, auto add) {
    for (const std::size_t parent : nodes[node].parents) {
      if (evidence[parent]) continue;
      children[parent].push_back(node);
      add(parent);
    }
  });
  return flooded(nodes.size(), {wanted.begin(), wanted.end()}, [&](std::size_t node, auto add) {
    for (const std::size_t child : children[node]) add(child);
    for (const std::size_t parent : nodes[node].parents) {
      if (!evidence[parent]) add(parent);
    }
  });
}

std::vector<std::size_t> rows_that_agree(std::span<const Node> nodes, const Node& node,
                                         Evidence evidence) {
  std::vector<std::size_t> rows{0};
  for (const std::size_t parent : node.parents) {
    const std::size_t states = nodes[parent].states.size();
    std::vector<std::size_t> longer;
    for (const std::size_t row : rows) {
      for (std::size_t state = 0; state < states; ++state) {
        if (evidence[parent].value_or(state) == state) longer.push_back(row * states + state);
      }
    }
    rows = std::move(longer);
  }
  return rows;
}

}  // namespace

Part relevant_part(const Network& network, std::span<const std::size_t> wanted, Evidence evidence) {
  const std::vector<Node>& whole = network.nodes();
  const std::vector<bool> needed = needed_tables(whole, wanted, evidence);
  std::vector<std::size_t> kept;
  std::vector<std::size_t> new_position(whole.size());
  for (std::size_t node = 0; node < whole.size(); ++node) {
    new_position[node] = kept.size();
    if (needed[node]) kept.push_back(node);
  }
  std::vector<Node> nodes;
  Observed observed;
  std::vector<std::vector<std::size_t>> rows;
  for (const std::size_t index : kept) {
    const Node& old = whole[index];
    Node& node = nodes.emplace_back(old.name, old.states);
    for (const std::size_t parent : old.parents) {
      if (!evidence[parent]) node.parents.push_back(new_position[parent]);
    }
    for (const std::size_t row : rows.emplace_back(rows_that_agree(whole, old, evidence))) {
      const auto entries = std::span(old.table).subspan(row * old.states.size(), old.states.size());
      node.table.insert(node.table.end(), entries.begin(), entries.end());
    }
    observed.push_back(evidence[index]);
  }
  return {Network(std::move(nodes)), std::move(observed), std::move(kept), std::move(rows)};
}

std::vector<std::size_t> observed_nodes(Evidence evidence) {
  std::vector<std::size_t> nodes;
  for (std::size_t node = 0; node < evidence.size(); ++node) {
    if (evidence[node]) nodes.push_back(node);
  }
  return nodes;
}

}  // namespace gynrisk::bayes
