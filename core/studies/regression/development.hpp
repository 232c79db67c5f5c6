#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "scoring/library.hpp"
#include "stats/regression/splits.hpp"
#include "studies/regression/model_file.hpp"
#include "studies/validation/study.hpp"
#include "text/json.hpp"

namespace gynrisk::regression_study {

/// A recipe's models, fitted to its training part.
struct Development {
  std::shared_ptr<const cohort::Cohort> cohort;
  DevelopmentOptions plan;
  Sample whole;
  stats::Split split;
  Sample training;
  /// One for each of `variants_of`, before any uniform shrinkage.
  std::vector<Fitted> fits;
  /// The Gate, which has already been shown the candidates' columns.
  std::optional<cohort::Gate> gate;
};

Development develop(std::shared_ptr<const cohort::Cohort> cohort, DevelopmentOptions plan,
                    const cohort::Progress& progress);

/// What the new models are judged beside, and how.
struct Comparison {
  validation::ValidationOptions plan;
  std::vector<const scoring::Model*> models;
};

/// The whole result, from the records of every unit of `Checks`. Each model is evaluated from its
/// file, as any other is.
text::Json conclude(const Development& made, stats::Values records, Comparison comparison,
                    const scoring::Library& library, const cohort::Progress& progress,
                    const Circumstances& circumstances = {});

}  // namespace gynrisk::regression_study
