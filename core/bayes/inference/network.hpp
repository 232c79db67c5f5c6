#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace gynrisk::bayes {

/// A row whose sum is this near to 1 is off by rounding alone, and keeps its numbers as they are.
inline constexpr double rounding_of_a_sum = 1e-15;

struct Node {
  std::string name;
  std::vector<std::string> states;
  std::vector<std::size_t> parents;
  /// P(state | parents): one row for each combination of the parents' states, the last parent
  /// changing fastest, and the node's own states along the row.
  std::vector<double> table;
};

/// A discrete Bayesian network that has been checked: names are distinct, there is no cycle, and
/// every row of every table is a distribution.
class Network {
 public:
  /// Throws Error `invalid_network`, naming the node and the cause.
  explicit Network(std::vector<Node> nodes);

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }

 private:
  std::vector<Node> nodes_;
};

/// The parents, children and children's other parents of a node, in the network's order.
std::vector<std::size_t> markov_blanket(const Network& network, std::size_t node);

}  // namespace gynrisk::bayes
