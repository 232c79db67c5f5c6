#pragma once

#include <algorithm>

#include "bayes/inference/junction_tree.hpp"

namespace gynrisk::bayes {

/// A minimal set of observed nodes that cannot hold together: without any one of them, the rest
/// can. In the network's order, and empty if the evidence is possible. `engine.query` gives nothing
/// for impossible evidence, as a JunctionTree's does.
///
/// It drops every observation that the contradiction can do without: in long runs first, so that a
/// few culprits among thousands take few queries, and last one by one, which makes the set minimal.
std::vector<std::size_t> conflicting_evidence(auto& engine, Evidence evidence) {
  std::vector<std::size_t> suspects;
  if (engine.query(evidence)) return suspects;
  for (std::size_t node = 0; node < evidence.size(); ++node) {
    if (evidence[node]) suspects.push_back(node);
  }

  std::vector<std::optional<std::size_t>> kept(evidence.begin(), evidence.end());
  for (std::size_t length = suspects.size(); length > 1;) {
    length = (length + 1) / 2;
    for (auto first = suspects.begin(); first != suspects.end();) {
      const std::span run(first, std::min<std::size_t>(length, suspects.end() - first));
      for (const std::size_t node : run) kept[node].reset();
      if (engine.query(kept)) {
        for (const std::size_t node : run) kept[node] = evidence[node];
        first += run.size();
      } else {
        first = suspects.erase(first, first + run.size());
      }
    }
  }
  return suspects;
}

}  // namespace gynrisk::bayes
