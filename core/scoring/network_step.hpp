#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bayes/inference/junction_tree.hpp"
#include "expression/program.hpp"
#include "findings/catalogue.hpp"

namespace gynrisk::scoring {

/// A Bayesian network in a model, with the findings that its nodes observe.
struct NetworkStep {
  bayes::Network network;
  bayes::JunctionTree tree;
  std::vector<std::string> labels;
  /// For each node, the position of its observed state, which is missing while there is none.
  std::vector<expression::Ref> observed;
  std::size_t target = 0;
  /// The posterior of the target's first state; those of the others follow it.
  expression::Ref posterior = 0;
};

/// The values of `NetworkStep::observed`, as evidence.
std::vector<std::optional<std::size_t>> evidence_of(std::span<const double> states);

/// Reads a `network` step, and adds its inference to the program.
std::shared_ptr<NetworkStep> read_network(const text::JsonCursor& place,
                                          const findings::Catalogue& catalogue,
                                          expression::Program& program);

}  // namespace gynrisk::scoring
