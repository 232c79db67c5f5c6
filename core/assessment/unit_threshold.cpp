#include "assessment/unit_threshold.hpp"

#include "threshold.hpp"

namespace gynrisk::assessment {

void mark_unit_threshold(const Question& question, const findings::Examination& examination,
                         scoring::Result& result) {
  static const scoring::Mark mark{0, "This unit’s threshold"};
  static const scoring::Note above{{0, "At or above this unit’s own threshold."}};
  static const scoring::Note below{{0, "Below this unit’s own threshold."}, true};

  const scoring::Model& model = *result.model;
  const auto setting = model.catalogue->find(question.unit_threshold);
  if (!setting || !model.local || !result.risk || model.sources.contains(*setting)) return;
  const double at = examination.value(*setting) / 100;
  if (expression::is_missing(at)) return;
  const bool reached = round_for_threshold(*result.risk) >= round_for_threshold(at);
  if (!model.score) result.thresholds.push_back({.at = at, .mark = &mark, .reached = reached});
  if (result.status == scoring::Status::ok && result.side == scoring::Side::exact)
    result.notes.push_back(reached ? &above : &below);
}

}  // namespace gynrisk::assessment
