#pragma once

#include <span>

#include "radiomics/features/discretisation.hpp"

namespace gynrisk::radiomics {

/// IBSI's intensity histogram features: the statistics of the grey levels, and those below.
struct Histogram {
  Statistics levels;
  /// The fullest bin. Of several, the one nearest the mean, and then the lower.
  Value mode;
  /// The voxels in it. Not among IBSI's features.
  Value mode_count;
  Value entropy;
  Value uniformity;
  /// The gradient is (n[i + 1] - n[i - 1]) / 2 over all bins, empty ones too, and one-sided at the
  /// ends. Its extremes are at the lowest level that has them. Undefined for a single bin.
  Value maximum_gradient;
  Value maximum_gradient_level;
  Value minimum_gradient;
  Value minimum_gradient_level;
};

Histogram histogram(std::span<const Tally> kept, const Bins& bins);

}  // namespace gynrisk::radiomics
