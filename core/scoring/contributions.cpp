#include "scoring/contributions.hpp"

#include <algorithm>
#include <cmath>

#include "scoring/network_step.hpp"

namespace gynrisk::scoring {
namespace {

double log_odds(double risk) {
  risk = std::clamp(risk, 1e-300, 1 - 1e-16);
  return std::log(risk / (1 - risk));
}

bool is_observed(const Model& model, std::size_t finding) {
  return std::ranges::any_of(model.networks, [&](const auto& step) {
    return std::ranges::contains(model.program.inputs_of(step->observed), finding);
  });
}

}  // namespace

std::vector<Contribution> contributions(const Model& model,
                                        const findings::Examination& examination) {
  const auto measure = model.measure();
  if (!measure || (model.band && !model.bands.back().from)) return {};

  // The findings change after derivation, so that no change can contradict another finding.
  auto columns = examination.resolved().values;
  const expression::Evaluation as_it_is(model.program, columns, 1);
  const double actual = as_it_is[*measure][0];

  std::vector<Contribution> all;
  for (const auto finding : model.program.inputs_of({&*measure, 1})) {
    if (expression::is_missing(examination.value(finding))) continue;
    Contribution one{finding,
                     is_observed(model, finding) ? expression::missing : model.references[finding]};
    columns[finding] = {&one.reference, 0};
    const auto changed = model.program.reading(expression::Inputs().add(finding), model.decisive);
    one.otherwise = expression::Evaluation(as_it_is, changed, columns, 1)[*measure][0];
    columns[finding] = examination.resolved().values[finding];
    one.effect = model.score ? actual - one.otherwise : log_odds(actual) - log_odds(one.otherwise);
    if (!(std::abs(one.effect) > 1e-12)) continue;
    const auto is_smaller = [&](const Contribution& other) {
      return std::abs(other.effect) < std::abs(one.effect);
    };
    all.insert(std::ranges::find_if(all, is_smaller), one);
  }
  return all;
}

}  // namespace gynrisk::scoring
