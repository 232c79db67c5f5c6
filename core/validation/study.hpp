#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cohort/gate.hpp"
#include "cohort/predictor.hpp"
#include "stats/hanley_mcneil.hpp"
#include "text/document.hpp"

namespace gynrisk::validation {

/// The part of a recipe that says what to validate and how. docs/validation.md gives its meaning.
struct Plan {
  std::vector<cohort::PredictorChoice> predictors;
  std::optional<std::vector<std::string>> baseline;
  std::string by;
  std::string errors_by;
  std::string classes;
  /// From a value of the column of classes to an outcome of a model.
  std::map<std::string, std::string> class_outcomes;
  std::vector<double> categories;
  double specificity = 0.9;
  std::optional<double> prevalence;
  std::optional<double> difference;
  std::optional<bool> all_pairs;
  stats::Correlation correlation = stats::Correlation::pearson;
  bool case_control = false;
  std::optional<std::uint32_t> bootstrap;
  std::uint64_t seed = 1;
};

Plan read_plan(const text::Place& recipe);

/// A whole number within limits, as recipes give counts and seeds.
double whole_number(const text::Place& place, double lowest, double highest);

/// A cohort with its predictors worked out: what every analysis starts from.
struct Study {
  std::shared_ptr<const cohort::Cohort> cohort;
  Plan plan;
  std::vector<cohort::Predictor> predictors;
  /// The gate's.
  std::vector<cohort::Caution> cautions;

  /// As asked; else 2,000, or none where the cohort is so large that they would add only a wait.
  [[nodiscard]] std::uint32_t replicates() const {
    return plan.bootstrap.value_or(cohort->rows() <= 10'000 ? 2000 : 0);
  }
};

/// `models` has one for each of the plan's predictors that is a model. Throws Error `one_outcome`,
/// or `no_result` with the reasons if no predictor can be judged.
Study prepare(std::shared_ptr<const cohort::Cohort> cohort, Plan plan,
              std::span<const scoring::Model* const> models, const cohort::Progress& progress);

}  // namespace gynrisk::validation
