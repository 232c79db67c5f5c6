#pragma once

#include <string>

#include "studies/validation/study.hpp"
#include "text/json.hpp"

namespace gynrisk::validation {

enum class Refit : std::uint8_t { intercept, slope };

struct Recalibration {
  Refit refit = Refit::intercept;
  /// The new model's id. If it is empty, the parent's id with `-local` is used.
  std::string id;
  /// The patients are invented, so the model is only an illustration.
  bool synthetic = false;
  /// Today's date, for the file's provenance.
  std::string date;
};

/// `{intercept, slope, n, events, file}`, where the file is a model that holds its parent as a step
/// and gives logistic(intercept + slope x logit(the parent's risk)).
/// Throws Error `cannot_recalibrate` with the cause.
text::Json recalibrate(const PreparedValidation& study, const cohort::Predictor& predictor,
                       Recalibration asked);

}  // namespace gynrisk::validation
