#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

#include "stats/distributions.hpp"
#include "stats/estimate.hpp"

namespace gynrisk::stats {

/// The scale on which estimates are near enough to normal to be averaged. An Estimate is always on
/// its natural scale; its standard error moves between the two by the delta method.
enum class Scale : std::uint8_t { natural, logit, log };

/// The derivative of the natural value in the scaled one. It is 0 where there is no scaled value.
inline double stretch_of(double value, Scale scale) {
  if (scale == Scale::natural) return 1;
  return scale == Scale::log ? value : value * (1 - value);
}

inline double from_scale(double scaled, Scale scale) {
  if (scale == Scale::natural) return scaled;
  return scale == Scale::log ? std::exp(scaled) : inverse_logit(scaled);
}

struct ScaledEstimate {
  double value;
  double variance;
};

/// Empty without a standard error, and at a value that the scale cannot take, such as an AUC of 1.
inline std::optional<ScaledEstimate> on_scale(const Estimate& estimate, Scale scale) {
  const double stretch = stretch_of(estimate.value, scale);
  if (!(stretch > 0) || !estimate.standard_error) return std::nullopt;
  const double odds = scale == Scale::logit ? 1 - estimate.value : 1;
  return ScaledEstimate{scale == Scale::natural ? estimate.value : std::log(estimate.value / odds),
                        std::pow(*estimate.standard_error / stretch, 2)};
}

inline Interval interval_from_scale(double scaled, double margin, Scale scale) {
  return {from_scale(scaled - margin, scale), from_scale(scaled + margin, scale)};
}

/// With an interval of t standard errors each side on the scale, or Wald's without degrees of
/// freedom. A variance of 0 gives no interval.
inline Estimate from_scale(ScaledEstimate scaled, Scale scale,
                           std::optional<double> degrees_of_freedom = {}) {
  const double value = from_scale(scaled.value, scale);
  const double error = std::sqrt(scaled.variance);
  if (!(error > 0)) return {value, 0.0};
  const double multiple = degrees_of_freedom
                              ? student_quantile(1 - interval_tail, *degrees_of_freedom)
                              : normal_quantile(1 - interval_tail);
  return {value, error * stretch_of(value, scale),
          interval_from_scale(scaled.value, multiple * error, scale)};
}

}  // namespace gynrisk::stats
