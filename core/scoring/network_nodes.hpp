#pragma once

#include <string>
#include <vector>

#include "bayes/inference/network.hpp"
#include "text/document.hpp"

namespace gynrisk::scoring {

/// A node as a model file declares it, with how a patient's findings put it in a state.
struct DeclaredNode : bayes::Node {
  std::string label;
  /// The finding that the node observes; empty if it has none.
  std::string finding;
  /// The cut points between states; only a node that observes a measurement has them.
  std::vector<double> cuts;
  std::vector<std::string> cuts_basis;
  std::string basis;
  /// The prior pseudo-count and the observed count for each row of the probability table in turn;
  /// empty unless the table was learned.
  std::vector<double> counts;

  [[nodiscard]] const std::string& title() const { return label.empty() ? name : label; }
};

/// Reads a network's `nodes`, for the calculator and for the editor.
std::vector<DeclaredNode> read_nodes(const text::JsonCursor& list);

/// The index of the node that `name` names.
std::size_t node_named(const text::JsonCursor& name, const std::vector<DeclaredNode>& nodes);

/// A list of rows of `width` numbers, one after another.
std::vector<double> read_rows(const text::JsonCursor& rows, std::size_t width);

}  // namespace gynrisk::scoring
