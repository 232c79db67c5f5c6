#pragma once

#include <optional>
#include <span>
#include <vector>

#include "stats/calibration/calibration.hpp"
#include "studies/validation/evaluation.hpp"
#include "text/json.hpp"

// Each function takes the risks of one table, or those of each completed table.
namespace gynrisk::validation {

struct Risks {
  Risks(std::vector<double> given_values, std::vector<std::uint8_t> given_outcomes);

  std::vector<double> values;
  std::vector<std::uint8_t> outcomes;
  stats::LogOdds log_odds;
};

/// The rows for which there is a number.
Risks stated_risks(const Sample& sample);

struct CalibrationFigures {
  /// O:E has the standard error of sqrt((1 - O / n) / O) on the logarithm.
  std::optional<stats::Estimate> observed_expected;
  std::optional<stats::Estimate> in_the_large;
  std::optional<stats::Estimate> slope;
  std::optional<stats::Estimate> intercept;
  /// The calibration line, with its covariance.
  std::optional<stats::LogisticModel> line;
};

CalibrationFigures calibration_of(std::span<const Risks> tables);

// What a figure says of the risks, if its whole interval lies on one side of 1; else "unclear".
text::Json verdict_on_level(const std::optional<stats::Estimate>& observed_expected);
text::Json verdict_on_slope(const std::optional<stats::Estimate>& slope);

/// A calibration spline in each table at these knots. Empty if any has no maximum.
std::vector<stats::LogisticModel> spline_fits(std::span<const Risks> tables, stats::Values knots);

/// Those figures with the curve, the groups and the spread of the risks. `figures` must be theirs.
text::Json calibration_json(std::span<const Risks> tables, const CalibrationFigures& figures,
                            bool apparent);

}  // namespace gynrisk::validation
