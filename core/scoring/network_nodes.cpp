#include "scoring/network_nodes.hpp"

#include <algorithm>
#include <functional>

#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::scoring {
namespace {

using text::concat;
using text::JsonCursor;

std::string read_basis(const JsonCursor& basis) {
  (void)basis.one_of({"published", "assumed", "learned"});
  return basis.text_or("");
}

void read_node(const JsonCursor& place, DeclaredNode& node) {
  place.allow({"name", "label", "states", "parents", "table", "support", "basis", "finding", "cuts",
               "cuts_basis"});
  node.name = place["name"].text();
  node.states = place["states"].texts();
  node.table = read_rows(place["table"], node.states.size());
  node.label = place["label"].text_or("");
  node.finding = place["finding"].text_or("");
  node.basis = read_basis(place["basis"]);
  for (const auto& basis : place["cuts_basis"].items())
    node.cuts_basis.push_back(read_basis(basis));
  node.cuts = place["cuts"].numbers();
  if (!node.cuts.empty() &&
      (node.cuts.size() + 1 != node.states.size() ||
       std::ranges::adjacent_find(node.cuts, std::greater_equal{}) != node.cuts.end()))
    place["cuts"].refuse("must rise, and be one fewer than the states");
  node.counts = read_rows(place["support"], 2);
  if (!node.counts.empty() && (node.counts.size() * node.states.size() != 2 * node.table.size() ||
                               std::ranges::min(node.counts) < 0))
    place["support"].refuse("must count the cases of each row of the table");
}

}  // namespace

std::vector<DeclaredNode> read_nodes(const JsonCursor& list) {
  const auto places = list.items();
  if (places.empty()) list.refuse("must have at least one node");
  std::vector<DeclaredNode> nodes(places.size());
  for (std::size_t at = 0; at < places.size(); ++at) read_node(places[at], nodes[at]);
  for (std::size_t at = 0; at < places.size(); ++at) {
    for (const auto& parent : places[at]["parents"].items())
      nodes[at].parents.push_back(node_named(parent, nodes));
  }
  return nodes;
}

std::size_t node_named(const JsonCursor& name, const std::vector<DeclaredNode>& nodes) {
  const auto found = std::ranges::find(nodes, name.text(), &DeclaredNode::name);
  if (found == nodes.end()) name.refuse(concat({text::in_quotes(name.text()), " is not a node"}));
  return found - nodes.begin();
}

std::vector<double> read_rows(const JsonCursor& rows, std::size_t width) {
  std::vector<double> all;
  for (const auto& row : rows.items()) {
    const auto numbers = row.numbers();
    if (numbers.size() != width)
      row.refuse(concat({"must have ", text::plain(static_cast<double>(width)), " numbers"}));
    for (const double number : numbers) all.push_back(number);
  }
  return all;
}

}  // namespace gynrisk::scoring
