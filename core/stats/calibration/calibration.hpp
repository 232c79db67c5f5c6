#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "stats/estimate.hpp"
#include "stats/guards.hpp"

namespace gynrisk::stats {

/// Risks as log odds, for the calibration line and curve.
///
/// A risk of exactly 0 or 1 has no log odds, and moving it inwards would make the slope depend on
/// how far. Such rows are left out and counted, as rms::val.prob does. One that came true says
/// nothing about the line; one that did not is a miss that no recalibration can mend, and a report
/// must say so.
struct LogOdds {
  std::vector<double> values;
  std::vector<std::uint8_t> outcomes;
  /// The rows left out, and those of them whose outcome had been given a probability of 0.
  std::size_t certain = 0;
  std::size_t certain_and_wrong = 0;
};

LogOdds log_odds_of(Values risks, Outcomes outcomes);

/// The a of logit P(event) = a + logit(risk), with the slope held at 1; above 0, the risks are too
/// low. Adding it recalibrates the intercept. Empty unless both outcomes occur.
std::optional<Estimate> calibration_in_the_large(const LogOdds& risks);

/// logit P(event) = intercept + slope x logit(risk), which recalibrates both. Under a slope of 1,
/// the risks are too extreme. This intercept is not calibration-in-the-large.
struct CalibrationLine {
  Estimate intercept;
  Estimate slope;
};

/// Empty unless both outcomes occur and the risks vary without separating them.
std::optional<CalibrationLine> calibration_line(const LogOdds& risks);

}  // namespace gynrisk::stats
