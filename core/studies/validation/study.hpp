#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cohort/gate.hpp"
#include "cohort/predictor.hpp"
#include "stats/discrimination/hanley_mcneil.hpp"
#include "text/document.hpp"

namespace gynrisk::validation {

/// What to validate and how. api/schemas/options/validate.json has its meaning and defaults.
struct ValidationOptions {
  std::vector<cohort::PredictorChoice> predictors;
  std::optional<std::vector<std::string>> baseline;
  std::string by;
  std::string centre;
  std::string errors_by;
  std::string classes;
  /// From a value of the column of classes to an outcome of a model.
  std::map<std::string, std::string> class_outcomes;
  std::vector<double> categories;
  std::vector<double> thresholds;
  double specificity = 0;
  std::optional<double> prevalence;
  std::optional<double> difference;
  std::optional<bool> all_pairs;
  stats::Correlation correlation{};
  bool case_control = false;
  std::optional<std::uint32_t> bootstrap;
  /// 0 for none.
  std::uint32_t imputations = 0;
  std::vector<std::string> impute_with;
  std::vector<double> deltas;
  std::optional<cohort::Outcome> deltas_in;
  std::uint64_t seed = 0;
};

std::string version_of(const scoring::Model& model);
/// Throws Error `model_version`, unless `version` is the model's or is empty.
void require_version(const scoring::Model& model, const std::string& version);

/// Throws OptionError unless the cut-offs of a predictor of risks are from 0 to 1.
void require_risks(const std::string& label, std::span<const double> cut_offs);

// For both, the recipe must have been checked and completed, as by api::completed_recipe.
std::vector<cohort::PredictorChoice> read_predictors(const text::JsonCursor& recipe);
ValidationOptions read_plan(const text::JsonCursor& recipe);

/// A cohort with its predictors worked out: what every analysis starts from.
struct PreparedValidation {
  std::shared_ptr<const cohort::Cohort> cohort;
  ValidationOptions plan;
  std::vector<cohort::Predictor> predictors;
  /// The Gate's cautions about the cohort and the columns that were read.
  std::vector<cohort::Caution> cautions;

  [[nodiscard]] std::vector<const scoring::Model*> models() const;

  /// The number of bootstrap replicates: as asked; else 2,000, or none where the cohort is so large
  /// that they would add only a wait.
  [[nodiscard]] std::uint32_t replicates() const {
    return plan.bootstrap.value_or(cohort->rows() <= 10'000 ? 2000 : 0);
  }
};

/// `models` has one for each of the plan's predictors that is a model. The cohort may lack an
/// outcome, as a small hospital's may. Throws Error `model_version` if a model has another version
/// than its predictor names.
PreparedValidation prepare_predictors(std::shared_ptr<const cohort::Cohort> cohort,
                                      ValidationOptions plan,
                                      std::span<const scoring::Model* const> models,
                                      const cohort::Progress& progress);

/// The same for a validation of its own. Throws Error `one_outcome`, or `no_result` with the
/// reasons if no predictor can be judged.
PreparedValidation prepare(std::shared_ptr<const cohort::Cohort> cohort, ValidationOptions plan,
                           std::span<const scoring::Model* const> models,
                           const cohort::Progress& progress);

}  // namespace gynrisk::validation
