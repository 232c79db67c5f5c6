#include "scoring/network_step.hpp"

#include <algorithm>
#include <utility>

#include "error.hpp"
#include "scoring/network_nodes.hpp"

namespace gynrisk::scoring {
namespace {

using expression::Op;
using expression::Program;
using expression::Ref;
using text::JsonCursor;

/// The position of the state that a node's finding puts it in.
Ref read_observation(const JsonCursor& place, const DeclaredNode& node,
                     const findings::Catalogue& catalogue, Program& program) {
  if (node.finding.empty()) return program.constant(expression::missing);
  const auto finding = catalogue.find(node.finding);
  if (!finding) place["finding"].refuse("is not a finding");
  const Ref value = catalogue.input(*finding, program).ref;
  const auto& states = node.states;
  const auto& options = catalogue[*finding].options;

  std::vector<Ref> is_state;
  if (!node.cuts.empty() || options.empty()) {
    if (node.cuts.size() + 1 != states.size())
      place["cuts"].refuse("must rise, and be one fewer than the states");
    for (const double cut : node.cuts)
      is_state.push_back(program.apply(Op::less, value, program.constant(cut)));
    return program.first_true(is_state);
  }
  for (const auto& state : states) {
    const auto option = std::ranges::find(options, state, &findings::Option::id);
    if (option == options.end() || states.size() != options.size()) {
      place["states"].refuse("must be the finding's options");
    }
    is_state.push_back(program.apply(Op::equal, value, program.constant(option->value)));
  }
  return program.first_true(is_state);
}

std::shared_ptr<NetworkStep> compile(const JsonCursor& place, std::vector<bayes::Node> nodes) {
  try {
    bayes::Network network(std::move(nodes));
    bayes::JunctionTree tree(network);
    return std::make_shared<NetworkStep>(std::move(network), std::move(tree));
  } catch (const Error& error) {
    place.refuse(error.what());
  }
}

}  // namespace

std::vector<std::optional<std::size_t>> evidence_of(std::span<const double> states) {
  std::vector<std::optional<std::size_t>> evidence(states.size());
  for (std::size_t node = 0; node < states.size(); ++node) {
    if (!expression::is_missing(states[node]))
      evidence[node] = static_cast<std::size_t>(states[node]);
  }
  return evidence;
}

std::shared_ptr<NetworkStep> read_network(const JsonCursor& place,
                                          const findings::Catalogue& catalogue, Program& program) {
  place.allow({"target", "nodes", "edge_probabilities", "rests_on"});
  const auto places = place["nodes"].items();
  const auto nodes = read_nodes(place["nodes"]);
  auto step = compile(place, {nodes.begin(), nodes.end()});
  step->target = node_named(place["target"], nodes);
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    step->labels.push_back(nodes[at].title());
    step->observed.push_back(read_observation(places[at], nodes[at], catalogue, program));
  }
  const auto infer = [step](std::span<const double> states, std::span<double> posterior) {
    if (const auto answer = step->tree.query(evidence_of(states))) {
      std::ranges::copy(answer->marginals[step->target], posterior.begin());
    } else {
      std::ranges::fill(posterior, expression::missing);
    }
  };
  step->posterior =
      program.call({step->observed, step->network.nodes()[step->target].states.size(), infer});
  return step;
}

}  // namespace gynrisk::scoring
