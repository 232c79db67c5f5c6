#include "bayes/learning/sampling.hpp"

#include <span>
#include <utility>

#include "bayes/learning/gaps.hpp"
#include "bayes/reasoning/likelihood_weighting.hpp"
#include "bayes/reasoning/parents_first.hpp"

namespace gynrisk::bayes {

Cases sample(const Network& network, std::uint32_t count, std::uint64_t seed) {
  std::vector<Variable> variables = variables_of(network);
  check_variables(variables);
  const std::vector<Node>& nodes = network.nodes();
  std::vector columns(nodes.size(), std::vector<State>(count));
  for (const std::size_t node : parents_first(network)) {
    stats::Random random = stats::Random::for_replicate(seed, node);
    const std::size_t width = nodes[node].states.size();
    for (std::size_t i = 0; i < count; ++i) {
      std::size_t row = 0;
      for (const std::size_t parent : nodes[node].parents) {
        row = row * nodes[parent].states.size() + columns[parent][i];
      }
      columns[node][i] = static_cast<State>(
          draw_position(std::span(nodes[node].table).subspan(row * width, width), random));
    }
  }
  return {std::move(variables), std::move(columns)};
}

Cases draw_missing(const Network& network, const Cases& cases, stats::Random& random) {
  std::vector<Variable> variables = variables_of(network);
  check_same_variables(cases.variables(), variables);
  Gaps gaps(network);
  std::vector columns(variables.size(), std::vector<State>(cases.size()));
  std::vector<State> states(variables.size());
  for (std::size_t row = 0; row < cases.size(); ++row) {
    cases.copy_row(row, states);
    gaps.draw(states, random);
    for (std::size_t node = 0; node < states.size(); ++node) columns[node][row] = states[node];
  }
  return {std::move(variables), std::move(columns)};
}

}  // namespace gynrisk::bayes
