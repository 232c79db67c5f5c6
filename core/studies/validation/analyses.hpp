#pragma once

#include <span>
#include <string>
#include <vector>

#include "cohort/quality.hpp"
#include "studies/validation/evaluation.hpp"
#include "text/json.hpp"

// The parts of a validation, each in the file of its name. api/schemas/replies describes their
// JSON. Those that take one predictor need it to have a curve, unless they say otherwise.
namespace gynrisk::validation {

using cohort::Predictor;

// baseline.cpp
text::Json baseline(const PreparedValidation& study);

// accuracy.cpp
/// The ROC curve's corners, thinned to what a plot can show.
text::Json roc_curve(const Evaluated& one);
/// It needs no curve.
text::Json accuracy(const ValidationOptions& plan, const Evaluated& one, const Rule& rule);
/// The cut-off is on the predictor's own scale.
text::Json accuracy_at(const ValidationOptions& plan, const Evaluated& one, double cut_off);
text::Json at_fixed_specificity(const ValidationOptions& plan, const Evaluated& one);
/// At the distinct scores from `first` up to but not including `last`.
text::Json accuracy_by_rank(const ValidationOptions& plan, const Evaluated& one, std::size_t first,
                            std::size_t last);
/// By the column that the plan names, at the main cut-off.
text::Json errors_by(const Evaluated& one, const cohort::Groups& groups);

// benefit.cpp
/// At each of the plan's thresholds. It needs no curve.
text::Json net_benefits(const ValidationOptions& plan, const Evaluated& one);
/// The decision curve, and the thresholds at which it is above both treating all and none.
void add_decision_curve(const Evaluated& one, text::Json& to);

// comparisons.cpp
text::Json comparisons(const Evaluation& evaluation, const cohort::Progress& progress);
/// Every predictor that has a curve, on the rows that all have; nothing if that is all their rows.
text::Json on_common_rows(const Evaluation& evaluation);

// subgroups.cpp
text::Json subgroups(const ValidationOptions& plan, const Evaluated& one,
                     const cohort::Groups& groups);

// subtypes.cpp
text::Json each_against_the_rest(const ValidationOptions& plan, const Evaluated& one,
                                 const cohort::Groups& classes);
/// How a model tells its own outcomes apart; nothing unless the classes name two of them.
text::Json subtypes(const ValidationOptions& plan, const Evaluated& one,
                    const cohort::Groups& classes);

// missing_values.cpp
/// The percentage of rows that are incomplete, and at least 20.
std::uint32_t least_imputations(const cohort::Tally& incomplete, const cohort::Tally& all);
/// The rows that blank cells cost, and whether to impute; nothing if they cost none.
text::Json lost_to_blanks(const PreparedValidation& study);
/// What was imputed, beside the complete-case and the not-at-random results.
text::Json imputation_account(const Evaluation& evaluation, const cohort::Progress& progress);

// warnings.cpp
text::Json warnings(const Evaluation& evaluation);

// summary.cpp
/// What the models read, and what is wrong with it.
struct Inputs {
  text::Json sources;
  std::vector<cohort::Flaw> flaws;
};
Inputs inputs_of(const cohort::Cohort& cohort, std::span<const scoring::Model* const> models);
/// The whole result of a validation. `bootstraps` has one estimate for each predictor with a curve,
/// or is empty.
text::Json summary(const Evaluation& evaluation, std::span<const stats::Estimate> bootstraps,
                   const cohort::Progress& progress);

}  // namespace gynrisk::validation
