#pragma once

#include <optional>
#include <span>

// How a student's estimates compare with a model's risks. The comparison is on the odds, where 1%
// against 10% is a large gap and 50% against 59% a small one.
namespace gynrisk::assessment {

/// Two probabilities. Each is taken as 0.1% if it is lower, and as 99.9% if it is higher.
struct Estimate {
  double given;
  double risk;
};

enum class Gap { lower, close, higher };

/// The estimate's odds over the risk's.
double odds_ratio(Estimate estimate);

/// Close from a half to 2.
Gap gap_of(double odds_ratio);

/// Whether only one of the two reaches the threshold.
bool straddles(Estimate estimate, double threshold);

struct Calibration {
  /// The geometric mean of the odds ratios.
  double odds_ratio;
  /// The least-squares slope of the estimates' log odds on the risks'. Absent for fewer than three,
  /// or where the risks' log odds have a sum of squares about their mean of under 1.
  std::optional<double> slope;
  /// Of the slope: close from 2/3 to 1.5. Lower means that the estimates vary less than the risks.
  Gap spread = Gap::close;
};

/// There must be at least one estimate.
Calibration calibration_of(std::span<const Estimate> estimates);

}  // namespace gynrisk::assessment
