#pragma once

#include <span>
#include <string>
#include <vector>

#include "cohort/quality.hpp"
#include "stats/discrimination/diagnostic_accuracy.hpp"
#include "stats/estimate.hpp"
#include "studies/validation/study.hpp"
#include "text/json.hpp"

// The parts of a validation, each in the file of its name. api/schemas/replies
// describes their JSON. Those that take a predictor need its `roc`.
namespace gynrisk::validation {

using cohort::Predictor;

// baseline.cpp
text::Json baseline(const PreparedValidation& study);

// accuracy.cpp
/// The ROC curve's corners, thinned to what a plot can show.
text::Json roc_curve(const Predictor& predictor);
/// The cut-off is on the predictor's own scale.
text::Json accuracy_at(const PreparedValidation& study, const Predictor& predictor, double cut_off);
/// At the published cut-off, the chosen one and Youden's.
text::Json accuracies(const PreparedValidation& study, const Predictor& predictor);
text::Json at_fixed_specificity(const PreparedValidation& study, const Predictor& predictor);
/// At the distinct scores from `first` up to but not including `last`.
text::Json accuracy_by_rank(const PreparedValidation& study, const Predictor& predictor,
                            std::size_t first, std::size_t last);
/// By the column that the plan names, at the chosen cut-off, else the published, else Youden's.
text::Json errors_by(const Predictor& predictor, const cohort::Groups& groups);

// risks.cpp
void add_calibration(const Predictor& predictor, text::Json& to);
text::Json decision_curve(const Predictor& predictor);

// comparisons.cpp
text::Json comparisons(const PreparedValidation& study, const cohort::Progress& progress);

// subgroups.cpp
bool are_few(const cohort::Groups& groups, std::size_t rows);
/// Throws Error `too_many_groups`, so that a column of names never reaches a report.
cohort::Groups few_groups(const PreparedValidation& study, const std::string& column);
text::Json subgroups(const Predictor& predictor, const cohort::Groups& groups);
text::Json each_against_the_rest(const PreparedValidation& study, const Predictor& predictor,
                                 const cohort::Groups& classes);

// warnings.cpp
text::Json warnings(const PreparedValidation& study);

// summary.cpp
/// What the models read, and what is wrong with it.
struct Inputs {
  text::Json sources;
  std::vector<cohort::Flaw> flaws;
};
Inputs inputs_of(const cohort::Cohort& cohort, std::span<const scoring::Model* const> models);
/// The whole result of a validation. `bootstraps` has one estimate for each predictor with a curve,
/// or is empty.
text::Json summary(const PreparedValidation& study, std::span<const stats::Estimate> bootstraps,
                   const cohort::Progress& progress);

}  // namespace gynrisk::validation
