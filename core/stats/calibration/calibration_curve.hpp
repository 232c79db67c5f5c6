#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "stats/calibration/calibration.hpp"
#include "stats/fitting/logistic.hpp"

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

/// The same regression at knots that were fixed beforehand, so that fits to several centres or
/// imputed tables can be pooled. Without knots it is the line. Empty if it has no maximum.
std::optional<LogisticModel> fit_calibration_spline(const LogOdds& risks, Values knots);

/// The log odds of the event that such a fit gives at the log odds x of a risk.
Estimate calibrated_log_odds(const LogisticModel& fit, Values knots, double x);

}  // namespace gynrisk::stats
