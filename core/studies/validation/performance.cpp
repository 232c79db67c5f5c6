#include "studies/validation/performance.hpp"

#include "stats/discrimination/delong.hpp"
#include "studies/validation/analyses.hpp"
#include "studies/validation/figures.hpp"

namespace gynrisk::validation {

std::optional<stats::RubinEstimate> auc_of(const Evaluated& one) {
  if (!one.has_curve()) return std::nullopt;
  return pooled(one.samples, stats::Scale::logit, one.rows().size(),
                [](const Sample& sample) { return stats::delong_auc(*sample.roc); });
}

Performance performance_of(const ValidationOptions& plan, const Evaluated& one,
                           Calibrate calibrate) {
  Performance made{auc_of(one)};
  made.json.set("n", one.rows().size())
      .set("events", one.outcomes().events)
      .set("auc", json_of(made.auc));
  if (one.rows().empty() || one.rules.empty()) return made;
  if (calibrate == Calibrate::yes && one.predictor->is_risk && !plan.case_control)
    made.calibration = calibration_of(one.each(stated_risks));
  made.json.set("accuracy", accuracy(plan, one, one.main_rule()))
      .set("net_benefit", net_benefits(plan, one))
      .set("observed_expected", json_of(made.calibration.observed_expected))
      .set("in_the_large", json_of(made.calibration.in_the_large))
      .set("slope", json_of(made.calibration.slope));
  return made;
}

}  // namespace gynrisk::validation
