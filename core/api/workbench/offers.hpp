#pragma once

#include <vector>

#include "cohort/gate.hpp"
#include "cohort/predictor.hpp"
#include "text/json.hpp"

// What is proposed for a table before the user has chosen.
namespace gynrisk::workbench {

/// The columns of laboratory results that a model reads and whose direction it settles: raising the
/// value moves its result one way only. The outcome plays no part.
std::vector<cohort::PredictorChoice> markers_of(const cohort::Cohort& cohort,
                                                const scoring::Model& model);

struct ChosenModels {
  std::vector<const scoring::Model*> models;
  /// Warnings that name the models skipped for scoring too few rows and, if all were skipped, the
  /// likely cause.
  std::vector<cohort::Caution> cautions;
};

/// Throws Error `no_result`.
[[noreturn]] void refuse_for_want_of_models(const ChosenModels& chosen);

/// The default selection: the models that can score most rows, excluding illustrative ones.
ChosenModels usual_models(const cohort::Cohort& cohort, std::vector<const scoring::Model*> models);

/// The models as `table.inspect` lists them.
text::Json offers(const cohort::Cohort& cohort, const std::vector<const scoring::Model*>& models);

}  // namespace gynrisk::workbench
