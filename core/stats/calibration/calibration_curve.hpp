#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "stats/calibration/calibration.hpp"

namespace gynrisk::stats {

struct CalibrationCurve {
  struct Point {
    double risk;
    /// The probability of the event at that risk, with its pointwise band.
    Estimate observed;
  };
  /// Evenly spaced from the lowest risk to the highest.
  std::vector<Point> points;
  /// The knots that were used, as log odds; none for a straight line.
  std::vector<double> knots;
};

/// A logistic regression on a restricted cubic spline of logit(risk), with Wald's band on the log
/// odds. It has 5 knots when the rarer outcome occurs 100 times, 4 from 50 and 3 from 10, at the
/// quantiles that rms::rcs uses; under 10 it is the calibration line. Where knots coincide or the
/// fit has no maximum, fewer are tried. Empty when the line is.
std::optional<CalibrationCurve> calibration_curve(const LogOdds& risks, std::size_t points = 101);

}  // namespace gynrisk::stats
