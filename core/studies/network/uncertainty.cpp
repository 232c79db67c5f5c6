#include "studies/network/uncertainty.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "bayes/learning/credible_interval.hpp"
#include "bayes/reasoning/sensitivity.hpp"
#include "error.hpp"

namespace gynrisk::network_study {
namespace {

using text::Json;

constexpr std::array prior_factors{0.1, 0.3, 1.0, 3.0, 10.0, 100.0, HUGE_VAL};

/// The evidence, once it is known to be possible and to leave the target open.
bayes::Observed open_case(const Explorer& explorer, const text::JsonCursor& evidence) {
  auto observed = explorer.read(evidence);
  if (observed[explorer.model().target])
    throw Error("invalid_evidence", "The target is observed, so its probability rests on nothing.");
  (void)explorer.posteriors(observed);
  return observed;
}

Json risk_json(const NetworkModel& model, double risk) {
  return Json().set("value", risk).set("text", percent_of(model, model.target, model.event, risk));
}

double risk_in(const bayes::Network& network, const NetworkModel& model, bayes::Evidence evidence) {
  const auto part = bayes::relevant_part(network, std::array{model.target}, evidence);
  const std::size_t target = std::ranges::find(part.nodes, model.target) - part.nodes.begin();
  bayes::JunctionTree tree(part.network, bayes::JunctionTree::max_entries, 1);
  return tree.query(part.evidence).value().marginals[target][model.event];
}

Json entry_json(const NetworkModel& model, const bayes::Sensitivity& one) {
  const auto& node = model.nodes[one.node];
  std::vector<std::string> given(node.parents.size());
  for (std::size_t at = given.size(), rest = one.row; at-- > 0;) {
    const auto& states = model.nodes[node.parents[at]].states;
    given[at] = states[rest % states.size()];
    rest /= states.size();
  }
  const auto crossing =
      model.decision.threshold.and_then([&](double at) { return one.entry_for(at); });
  return Json()
      .set("node", node.name)
      .set("state", node.states[one.state])
      .set("given", Json(given).or_else("[]"))
      .set("probability", one.entry)
      .set("slope", one.slope())
      .set("odds_halved", risk_json(model, one.with_odds_times(0.5)))
      .set("odds_doubled", risk_json(model, one.with_odds_times(2)))
      .set("meets_threshold_at", crossing)
      .set("prior_share", node.support.empty() ? Json() : node.support[one.row].prior_share());
}

Json prior_weights_json(const NetworkModel& model, bayes::Evidence evidence) {
  const auto fitted = model.fitted();
  if (!fitted || fitted->prior_tables.empty()) return {};
  return Json::list(prior_factors, [&](double factor) {
    const double risk = risk_in(bayes::with_prior_times(*fitted, factor), model, evidence);
    return Json()
        .set("factor", factor)
        .set("cases", factor * fitted->total().prior)
        .set("risk", risk_json(model, risk));
  });
}

}  // namespace

Json sensitivity_json(const Explorer& explorer, const text::JsonCursor& evidence,
                      std::size_t most) {
  const auto& model = explorer.model();
  const auto observed = open_case(explorer, evidence);
  const auto found =
      bayes::sensitivities(explorer.network(), {model.target, model.event}, observed);
  const auto listed = [&](const auto& one) { return entry_json(model, one); };
  return Json()
      .set("risk", risk_json(model, found.risk))
      .set("entries", Json::list(found.entries | std::views::take(most), listed).or_else("[]"))
      .set("prior_weights", prior_weights_json(model, observed));
}

Json interval_json(const Explorer& explorer, const text::JsonCursor& evidence, std::uint64_t seed) {
  const auto& model = explorer.model();
  bayes::Fitted fitted{explorer.network()};
  for (const auto& node : model.nodes) {
    fitted.support.push_back(node.support);
    fitted.filled.push_back(node.filled);
  }
  if (!model.has_counts())
    throw Error("not_learned", "The network has no counts of cases, so it has no interval.");
  const auto observed = open_case(explorer, evidence);
  const double risk = risk_in(fitted.network, model, observed);
  const auto [low, high, draws, fixed] =
      bayes::credible_interval(fitted, {model.target, model.event}, observed, seed);
  // The draws give each entry at least half a case, so all may lie to one side of the answer.
  return Json()
      .set("risk", risk_json(model, risk))
      .set("low", risk_json(model, std::min(low, risk)))
      .set("high", risk_json(model, std::max(high, risk)))
      .set("draws", draws)
      .set("without_counts",
           Json::list(fixed, [&](auto node) { return model.nodes[node].title(); }));
}

}  // namespace gynrisk::network_study
