#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "radiomics/features/feature.hpp"

namespace gynrisk::radiomics {

struct Tally {
  float value;
  std::uint32_t count;

  bool operator==(const Tally&) const = default;
};

/// The distinct values of a region in rising order, each with its number of voxels. Sums over it
/// do not depend on how the image was stored.
using Distribution = std::vector<Tally>;

/// Throws Error `invalid_intensity` if a value is not a finite number.
Distribution tally(std::vector<float> values);

double voxel_count(std::span<const Tally> distribution);

/// The part from `low` to `high`, both included.
std::span<const Tally> between(std::span<const Tally> distribution, double low, double high);

/// The value at rank percent / 100 x (n - 1), interpolated: R's default, type 7.
/// This and `statistics` need at least one voxel.
double percentile(std::span<const Tally> distribution, double percent);

/// IBSI's intensity-based statistical features. Moments divide by n.
struct Statistics {
  Value mean;
  Value variance;
  /// Both are undefined when all values are equal, where IBSI would write 0.
  Value skewness;
  Value excess_kurtosis;
  Value median;
  Value minimum;
  Value percentile_10;
  Value percentile_90;
  Value maximum;
  Value interquartile_range;
  Value range;
  Value mean_absolute_deviation;
  /// The same, of the values from the 10th to the 90th percentile.
  Value robust_mean_absolute_deviation;
  /// The mean distance from the median.
  Value median_absolute_deviation;
  /// SD / mean.
  Value coefficient_of_variation;
  /// (Q3 - Q1) / (Q3 + Q1).
  Value quartile_coefficient_of_dispersion;
  /// The sum of squares.
  Value energy;
  Value root_mean_square;

  // Not among IBSI's features.
  Value voxels;
  Value sum;
  Value standard_deviation;
  /// Mean absolute deviation / |mean|.
  Value relative_deviation;
};

Statistics statistics(std::span<const Tally> distribution);

}  // namespace gynrisk::radiomics
