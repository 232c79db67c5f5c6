#include "studies/validation/recalibration.hpp"

#include <algorithm>
#include <cmath>

#include "cohort/fingerprint.hpp"
#include "studies/validation/calibration.hpp"
#include "text/strings.hpp"

namespace gynrisk::validation {

std::optional<unsigned> outcomes_in_risk(const cohort::Predictor& predictor) {
  if (!predictor.scored || !predictor.is_risk || predictor.rows.empty()) return std::nullopt;
  const auto& parts = predictor.scored->probabilities;
  if (parts.size() > 16) return std::nullopt;
  for (unsigned subset = 1; subset < 1U << parts.size(); ++subset) {
    const auto adds_up = [&](std::uint32_t row) {
      double sum = 0;
      for (std::size_t at = 0; at < parts.size(); ++at)
        sum += (subset >> at & 1) != 0 ? parts[at][row] : 0;
      return std::abs(sum - predictor.scored->risks[row]) < 1e-9;
    };
    if (std::ranges::all_of(predictor.rows, adds_up)) return subset;
  }
  return std::nullopt;
}

text::Json provenance_of(const PreparedValidation& study, const scoring::Model& parent,
                         std::span<const std::uint32_t> fitted) {
  const text::Document file(parent.source, "invalid_model");
  return cohort::provenance_of(*study.cohort, fitted, parent.catalogue,
                               cohort::findings_read(*parent.catalogue, parent.program),
                               file.root()["provenance"]);
}

text::Json recalibrate(const PreparedValidation& study, const Evaluated& one,
                       const Recalibration& asked) {
  const auto& predictor = *one.predictor;
  const auto refuse = [&](std::string_view cause) { refuse_recalibration(predictor.label, cause); };
  if (!predictor.scored) refuse("it is a column, and only a model has a file");
  const auto& model = *predictor.scored->model;
  require_one_formula(model);
  if (predictor.without_number > 0) {
    refuse(text::concat({"it gives ", cohort::whole(predictor.without_number),
                         " of these patients a category and no number to refit"}));
  }
  if (study.plan.case_control)
    refuse("a case-control sample does not show how common the event is");
  if (!one.has_curve()) refuse("it has no result in rows of both outcomes");

  const auto found = calibration_of(one.each(stated_risks));
  const bool with_slope = asked.refit == Refit::slope;
  if (!(with_slope ? found.slope : found.in_the_large))
    refuse("its risks do not vary, or part the outcomes wholly");
  auto remark = cohort::subset_sentence(*study.cohort);
  if (one.samples.size() > 1)
    remark += text::concat(
        {" Missing values were imputed ", cohort::whole(one.samples.size()), " times."});
  return recalibrated_model(
      model, asked,
      {.line = with_slope ? stats::CalibrationLine{*found.intercept, *found.slope}
                          : stats::CalibrationLine{*found.in_the_large, {1}},
       .rows = one.rows().size(),
       .events = one.outcomes().events,
       .remark = remark,
       .outcomes_in_risk = outcomes_in_risk(predictor),
       .provenance = provenance_of(study, model, one.rows())});
}

}  // namespace gynrisk::validation
