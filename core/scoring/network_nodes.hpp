#pragma once

#include <string>
#include <vector>

#include "bayes/inference/network.hpp"
#include "text/document.hpp"

namespace gynrisk::scoring {

/// A node as a model file declares it, with how a patient's findings put it in a state.
struct DeclaredNode : bayes::Node {
  std::string label;
  /// Empty for a node that stands for itself.
  std::string finding;
  /// Only a measurement has them.
  std::vector<double> cuts;
  std::vector<std::string> cuts_basis;
  std::string basis;
  /// The imagined and the real cases of each row of the table in turn; empty unless it was learned.
  std::vector<double> counts;

  [[nodiscard]] const std::string& title() const { return label.empty() ? name : label; }
};

/// Reads a network's `nodes`, for the calculator and for the editor.
std::vector<DeclaredNode> read_nodes(const text::JsonCursor& list);

/// The position of the node that the place names.
std::size_t node_named(const text::JsonCursor& name, const std::vector<DeclaredNode>& nodes);

/// A list of rows of `width` numbers, one after another.
std::vector<double> read_rows(const text::JsonCursor& rows, std::size_t width);

}  // namespace gynrisk::scoring
