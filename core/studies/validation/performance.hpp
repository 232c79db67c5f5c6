#pragma once

#include <optional>

#include "studies/validation/calibration.hpp"
#include "text/json.hpp"

// The main figures of a predictor on some rows: a subgroup, the common rows, or another analysis.
namespace gynrisk::validation {

std::optional<stats::RubinEstimate> auc_of(const Evaluated& one);

struct Performance {
  std::optional<stats::Estimate> auc;
  CalibrationFigures calibration;
  text::Json json;
};

enum class Calibrate : std::uint8_t { no, yes };

/// It needs no curve, and gives what the rows allow.
Performance performance_of(const ValidationOptions& plan, const Evaluated& one,
                           Calibrate calibrate);

}  // namespace gynrisk::validation
