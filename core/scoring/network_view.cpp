#include "scoring/network_view.hpp"

#include "bayes/inference/conflicting_evidence.hpp"

namespace gynrisk::scoring {

std::vector<std::optional<std::size_t>> evidence_in(const NetworkStep& step, const Scores& scores) {
  std::vector<double> states;
  states.reserve(step.observed.size());
  for (const Ref state : step.observed)
    states.push_back(scores.value(state, 0).value_or(expression::missing));
  return evidence_of(states);
}

FindingSet conflicting_findings(const Model& model, const Scores& scores) {
  std::vector<Ref> observations;
  for (const auto& step : model.networks) {
    for (const auto node : bayes::conflicting_evidence(step->tree, evidence_in(*step, scores))) {
      observations.push_back(step->observed[node]);
    }
  }
  return model.behind(observations, &findings::Rules::sources);
}

std::optional<LookUpTable> look_up_table(const Model& model, NetworkStep& step) {
  const auto& nodes = step.network.nodes();
  if (!model.risk || *model.risk < step.posterior) return std::nullopt;
  const std::size_t event = *model.risk - step.posterior;
  if (event >= nodes[step.target].states.size()) return std::nullopt;

  LookUpTable table{bayes::markov_blanket(step.network, step.target)};
  std::size_t cells = 1;
  for (const auto node : table.nodes) {
    cells *= nodes[node].states.size();
    if (cells > most_look_up_cells) return std::nullopt;
  }
  std::vector<std::optional<std::size_t>> evidence(nodes.size());
  for (std::size_t cell = 0; cell < cells; ++cell) {
    std::size_t rest = cell;
    for (std::size_t axis = table.nodes.size(); axis-- > 0;) {
      const std::size_t states = nodes[table.nodes[axis]].states.size();
      evidence[table.nodes[axis]] = rest % states;
      rest /= states;
    }
    const auto answer = step.tree.query(evidence);
    table.risks.push_back(answer ? answer->marginals[step.target][event] : expression::missing);
  }
  return table;
}

}  // namespace gynrisk::scoring
