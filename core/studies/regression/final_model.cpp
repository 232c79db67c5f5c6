#include "studies/regression/final_model.hpp"

#include <algorithm>

#include "stats/regression/instability.hpp"
#include "studies/regression/pooled_fit.hpp"
#include "studies/validation/evaluation.hpp"

namespace gynrisk::regression_study {
namespace {

using stats::Instability;
using text::Json;
using validation::mean_over;

/// With fewer models, neither their percentiles nor their covariance is worth giving.
constexpr std::size_t least_models = 40;

Json means_of(std::span<const Instability> patients) {
  const auto mean = [&](auto of_patient) { return mean_over(patients, of_patient); };
  Json crossings;
  for (std::size_t at = 0; at < patients[0].crossings.size(); ++at)
    crossings.push(mean([&](auto& one) { return one.crossings[at]; }));
  return Json()
      .set("risk", mean([](auto& one) { return one.risk; }))
      .set("low", mean([](auto& one) { return one.bounds.low; }))
      .set("high", mean([](auto& one) { return one.bounds.high; }))
      .set("index", mean([](auto& one) { return one.index; }))
      .set("crossings", crossings.or_else("[]"));
}

/// Up to 40 groups of five patients or more, by rising risk, so that no point is one patient's.
Json instability_json(std::vector<Instability> patients, stats::Values thresholds,
                      std::size_t models) {
  std::ranges::stable_sort(patients, {}, &Instability::risk);
  const auto count = std::clamp<std::size_t>(patients.size() / 5, 1, 40);
  Json groups;
  for (std::size_t at = 0; at < count; ++at) {
    const auto first = at * patients.size() / count;
    const auto last = (at + 1) * patients.size() / count;
    groups.push(means_of(std::span(patients).subspan(first, last - first)));
  }
  return Json()
      .set("models", models)
      .set("thresholds", Json(std::vector(thresholds.begin(), thresholds.end())).or_else("[]"))
      .set("mean", means_of(patients))
      .set("groups", groups);
}

}  // namespace

void finish_recommended(const Sample& sample, const Variant& variant, Checked checked,
                        stats::Values thresholds, Fitted& fitted, Json& account) {
  auto& models = checked.resampled;
  Json shrinkage;
  if (variant.shrinkage == Shrinkage::uniform) {
    const double shift = shrink(sample, variant, checked.slope, fitted);
    const double factor = fitted.shrinkage_factor.value();
    for (auto& model : models) {
      for (double& coefficient : model) coefficient *= factor;
      model[0] += shift;
    }
    shrinkage.set("method", "uniform")
        .set("factor", factor)
        .set("by", checked.slope ? "resampling" : "shortcut");
  }
  if (fitted.ridge_penalty) {
    shrinkage.set("method", "ridge").set("lambda", fitted.ridge_penalty);
    if (models.size() >= least_models)
      fitted.covariance = fitted.equations[0].covariance = stats::covariance_among(models);
  }
  account.set("shrinkage", shrinkage);
  if (models.size() < least_models) return;
  account.set(
      "instability",
      instability_json(stats::instability(fitted.design.values(), sample.outcomes.size(),
                                          fitted.equations[0].coefficients, models, thresholds),
                       thresholds, models.size()));
}

}  // namespace gynrisk::regression_study
