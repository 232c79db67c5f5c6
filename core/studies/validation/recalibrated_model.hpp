#pragma once

#include <optional>
#include <string>

#include "scoring/model.hpp"
#include "stats/calibration/calibration.hpp"
#include "text/json.hpp"

// The file of a recalibrated model, whether it was fitted to rows or to centres' summaries.
namespace gynrisk::validation {

enum class Refit : std::uint8_t { intercept, slope };

struct Recalibration {
  Refit refit = Refit::intercept;
  std::string id;
  /// If it is empty, the parent's name is used, with ", recalibrated".
  std::string name;
  /// The patients are invented, so the model is only an illustration.
  bool synthetic = false;
  /// Today's date, for the file's provenance.
  std::string date;
};

struct Refitted {
  stats::CalibrationLine line;
  std::size_t rows = 0;
  std::size_t events = 0;
  /// Words to follow "patients", as in " at 3 centres", and sentences to follow them all.
  std::string where;
  std::string remark;
  /// Which of the model's outcomes make up its risk, as bits.
  std::optional<unsigned> outcomes_in_risk;
  text::Json provenance;
};

/// Throws Error `cannot_recalibrate` with the cause.
[[noreturn]] void refuse_recalibration(std::string_view label, std::string_view cause);

/// Refuses a model that gives no risk of its own.
void require_one_formula(const scoring::Model& model);

/// `{intercept, slope, n, events, file}`, where the file is a model that holds its parent as a step
/// and gives logistic(intercept + slope x logit(the parent's risk)).
text::Json recalibrated_model(const scoring::Model& model, const Recalibration& asked,
                              Refitted fit);

}  // namespace gynrisk::validation
