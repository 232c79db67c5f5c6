#include <algorithm>
#include <cmath>

#include "studies/validation/analyses.hpp"
#include "studies/validation/figures.hpp"
#include "studies/validation/performance.hpp"

namespace gynrisk::validation {
namespace {

using cohort::State;
using text::Json;

/// Marks the rows that have no result, and a blank cell that the predictor reads.
void mark_lost(const cohort::Cohort& cohort, const Predictor& predictor, std::vector<bool>& lost) {
  if (predictor.rows.size() == cohort.rows()) return;
  std::vector<const cohort::Readings*> read;
  if (predictor.column) {
    read.push_back(&predictor.readings);
  } else {
    const auto& model = *predictor.scored->model;
    for (const auto& source : cohort.recorded(model.catalogue).sources) {
      if (source.column && model.sources.contains(source.finding)) read.push_back(&source.readings);
    }
  }
  std::erase_if(read, [](auto* readings) { return readings->remarks.readable == 0; });
  const auto& scored = predictor.scored;
  for (std::size_t row = 0; row < cohort.rows(); ++row) {
    if (scored && scored->reasons[scored->why[row]].status != scoring::Status::incomplete) continue;
    if (std::ranges::any_of(read, [&](auto* one) { return one->states[row] == State::missing; }))
      lost[row] = true;
  }
}

Json brief_results(const Evaluation& evaluation, const Evaluation& main) {
  Json list;
  for (std::size_t at = 0; at < main.predictors.size(); ++at) {
    // The cut-offs stay those of the main analysis, so that only the values differ.
    auto one = evaluation.predictors[at];
    one.rules = main.predictors[at].rules;
    list.push(performance_of(main.study->plan, one, Calibrate::yes).json);
  }
  return list;
}

}  // namespace

std::uint32_t least_imputations(const cohort::Tally& incomplete, const cohort::Tally& all) {
  const double share =
      double(incomplete.events + incomplete.non_events) / (all.events + all.non_events);
  return std::max(20U, std::uint32_t(std::ceil(100 * share)));
}

Json lost_to_blanks(const PreparedValidation& study) {
  const auto& cohort = *study.cohort;
  std::vector<bool> lost(cohort.rows());
  for (const auto& predictor : study.predictors) mark_lost(cohort, predictor, lost);
  cohort::Tally tally;
  for (std::size_t row = 0; row < cohort.rows(); ++row) {
    if (lost[row] && cohort.outcomes()[row] != cohort::Outcome::unknown)
      tally.add(cohort.outcomes()[row]);
  }
  if (tally.rows() == 0) return {};
  const auto all = cohort.tally();
  const cohort::Tally kept{all.non_events - tally.non_events, all.events - tally.events};
  return json_of(tally)
      .set("imputations", std::max(50U, least_imputations(tally, all)))
      .set("recommended", cohort::uneven_loss(all, kept, "").has_value());
}

Json imputation_account(const Evaluation& evaluation, const cohort::Progress& progress) {
  const auto& [study, predictors, imputed] = evaluation;
  const auto& deltas = study->plan.deltas;
  Json not_at_random;
  for (std::size_t at = 0; imputed->has_imputed_marker() && at < deltas.size(); ++at) {
    const auto shifted = with_imputations(
        *study, imputed,
        [&](double done) { progress((double(at) + done) / double(deltas.size())); },
        {deltas[at], study->plan.deltas_in});
    not_at_random.push(
        Json().set("factor", deltas[at]).set("predictors", brief_results(shifted, evaluation)));
  }
  return imputed->account()
      .set("incomplete", json_of(imputed->incomplete_rows()))
      .set("complete_case", brief_results(as_recorded(*study), evaluation))
      .set("not_at_random", not_at_random.or_else("[]"));
}

}  // namespace gynrisk::validation
