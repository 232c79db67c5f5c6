#include "stats/calibration/calibration_curve.hpp"
#include "stats/pooling/random_effects.hpp"
#include "studies/pooling/pool.hpp"
#include "studies/validation/figures.hpp"

namespace gynrisk::pooling {

text::Json calibration_curves(const Multicentre& study, std::size_t predictor) {
  using text::Json;
  const auto knots = study.protocol.knots_as_log_odds();
  std::vector<Json> own(study.centres.size());
  Json pooled;
  for (int percent = 1; percent < 100; ++percent) {
    const double risk = percent / 100.0;
    std::vector<std::optional<stats::Estimate>> log_odds;
    std::vector<std::size_t> covering;
    for (const auto& centre : study.centres) {
      const auto& one = centre.predictors[predictor];
      if (one.curve && one.range && risk >= one.range->low && risk <= one.range->high)
        covering.push_back(log_odds.size());
      log_odds.push_back(one.curve.transform(
          [&](auto& fit) { return stats::calibrated_log_odds(fit, knots, stats::logit(risk)); }));
    }
    const auto pool = stats::random_effects(log_odds, stats::Scale::natural);
    for (const auto at : covering) {
      own[at].push(Json()
                       .set("risk", risk)
                       .set("observed", stats::inverse_logit(log_odds[at]->value))
                       .set("shrunken", pool ? pool->shrunken[at].transform(stats::inverse_logit)
                                             : std::nullopt));
    }
    if (!pool || covering.size() < 2) continue;
    const auto prediction =
        stats::transformed({0, {}, pool->prediction}, stats::inverse_logit).interval;
    pooled.push(Json()
                    .set("risk", risk)
                    .set("observed",
                         validation::json_of(stats::transformed(pool->mean, stats::inverse_logit)))
                    .set("prediction", validation::json_of(prediction)));
  }
  Json centres;
  for (std::size_t at = 0; at < own.size(); ++at)
    centres.push(
        Json().set("centre", study.centres[at].centre).set("points", own[at].or_else("[]")));
  return Json().set("pooled", pooled.or_else("[]")).set("centres", centres);
}

}  // namespace gynrisk::pooling
