#include "bayes/inference/network.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include "error.hpp"

namespace gynrisk::bayes {
namespace {

/// How far a row's sum may be from 1: 1e-6, and enough over to admit 3 x 0.333333 in binary.
constexpr double row_tolerance = 1.000001e-6;

[[noreturn]] void refuse(const Node& node, std::initializer_list<std::string_view> cause) {
  std::string message = "Node \"";
  message.append(node.name).append("\": ");
  for (const std::string_view part : cause) message.append(part);
  throw Error("invalid_network", message.append("."));
}

void check_states(const Node& node) {
  if (node.states.empty()) refuse(node, {"it has no states"});
  std::set<std::string_view> seen;
  for (const std::string& state : node.states) {
    if (!seen.insert(state).second) refuse(node, {"the state \"", state, "\" is listed twice"});
  }
}

void check_parents(const Node& node, std::span<const Node> nodes) {
  for (auto parent = node.parents.begin(); parent != node.parents.end(); ++parent) {
    if (*parent >= nodes.size()) refuse(node, {"a parent is not in the network"});
    if (std::find(node.parents.begin(), parent, *parent) != parent) {
      refuse(node, {"the parent \"", nodes[*parent].name, "\" is listed twice"});
    }
  }
}

/// Depth first along the parents, without recursion: WebAssembly's stack is small.
void check_acyclic(std::span<const Node> nodes) {
  std::vector<std::size_t> parents_followed(nodes.size());
  std::vector<std::size_t> depth(nodes.size());  // on the path, from 1; 0 when off it
  std::vector<std::size_t> path;
  for (std::size_t start = 0; start < nodes.size(); ++start) {
    for (path.push_back(start); !path.empty();) {
      const std::size_t node = path.back();
      depth[node] = path.size();
      if (parents_followed[node] == nodes[node].parents.size()) {
        depth[node] = 0;
        path.pop_back();
        continue;
      }
      const std::size_t parent = nodes[node].parents[parents_followed[node]++];
      if (depth[parent] != 0) {
        std::string cycle = nodes[parent].name;
        for (; path.size() >= depth[parent]; path.pop_back()) {
          cycle.append(" -> ").append(nodes[path.back()].name);
        }
        refuse(nodes[parent], {"it is on the cycle ", cycle});
      }
      path.push_back(parent);
    }
  }
}

void check_table_size(const Node& node, std::span<const Node> nodes) {
  auto needed = static_cast<double>(node.states.size());  // an integer could wrap round
  for (const std::size_t parent : node.parents) {
    needed *= static_cast<double>(nodes[parent].states.size());
  }
  if (needed != static_cast<double>(node.table.size())) {
    refuse(node,
           {"its table has ", std::to_string(node.table.size()), " entries, but needs ",
            std::to_string(node.states.size()), " for each combination of its parents' states"});
  }
}

void normalise_rows(Node& node) {
  const std::size_t width = node.states.size();
  for (std::size_t start = 0; start < node.table.size(); start += width) {
    const auto refuse_row = [&](std::string_view cause) {
      refuse(node, {"row ", std::to_string(start / width + 1), " of its table ", cause});
    };
    const std::span row = std::span(node.table).subspan(start, width);
    double sum = 0;
    for (const double probability : row) {
      if (!(probability >= 0)) refuse_row("has an entry that is negative or not a number");
      sum += probability;
    }
    if (std::abs(sum - 1) > row_tolerance) {
      refuse_row(sum < 1 ? "sums to less than 1" : "sums to more than 1");
    }
    if (std::abs(sum - 1) < rounding_of_a_sum) continue;
    for (double& probability : row) probability /= sum;
  }
}

}  // namespace

Network::Network(std::vector<Node> nodes) : nodes_(std::move(nodes)) {
  std::set<std::string_view> names;
  for (const Node& node : nodes_) {
    if (!names.insert(node.name).second) refuse(node, {"another node has the same name"});
    check_states(node);
    check_parents(node, nodes_);
  }
  check_acyclic(nodes_);
  for (Node& node : nodes_) {
    check_table_size(node, nodes_);
    normalise_rows(node);
  }
}

std::vector<std::size_t> markov_blanket(const Network& network, std::size_t node) {
  const std::vector<Node>& nodes = network.nodes();
  std::vector<bool> shares_a_table(nodes.size());
  for (std::size_t child = 0; child < nodes.size(); ++child) {
    if (child != node && std::ranges::count(nodes[child].parents, node) == 0) continue;
    shares_a_table[child] = true;
    for (const std::size_t parent : nodes[child].parents) shares_a_table[parent] = true;
  }
  std::vector<std::size_t> blanket;
  for (std::size_t other = 0; other < nodes.size(); ++other) {
    if (other != node && shares_a_table[other]) blanket.push_back(other);
  }
  return blanket;
}

}  // namespace gynrisk::bayes
