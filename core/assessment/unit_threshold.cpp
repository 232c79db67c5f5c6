#include "assessment/unit_threshold.hpp"

#include "threshold.hpp"

namespace gynrisk::assessment {

std::optional<scoring::Threshold> unit_threshold(const Question& question,
                                                 const scoring::Model& model,
                                                 const findings::Resolved& resolved,
                                                 std::size_t row) {
  static const scoring::Mark mark{0, "This unit’s threshold"};
  const auto setting = model.catalogue->find(question.unit_threshold);
  if (!setting || !model.local || model.sources.contains(*setting)) return std::nullopt;
  const double at = resolved.values[*setting][row] / 100;
  if (expression::is_missing(at)) return std::nullopt;
  return scoring::Threshold{.at = at, .mark = &mark};
}

void mark_unit_threshold(const Question& question, const findings::Examination& examination,
                         scoring::Result& result) {
  static const scoring::Note above{{0, "At or above this unit’s own threshold."}};
  static const scoring::Note below{{0, "Below this unit’s own threshold."}, true};

  auto threshold = unit_threshold(question, *result.model, examination.resolved(), 0);
  if (!threshold || !result.risk) return;
  threshold->reached = round_for_threshold(*result.risk) >= round_for_threshold(threshold->at);
  if (!result.model->score) result.thresholds.push_back(*threshold);
  if (result.status != scoring::Status::ok || result.side != scoring::Side::exact) return;
  if (threshold->reached || !result.interval || !result.interval->spans(threshold->at))
    result.notes.push_back(threshold->reached ? &above : &below);
}

}  // namespace gynrisk::assessment
