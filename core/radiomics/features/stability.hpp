#pragma once

#include <optional>
#include <span>

namespace gynrisk::radiomics {

/// A feature is stable when its intraclass correlation is above this.
inline constexpr double least_stability = 0.8;
inline constexpr std::size_t least_stability_cases = 5;

/// How one feature holds up when the regions are drawn a little differently.
struct Stability {
  /// Those that have a value every time. The others are left out.
  std::size_t cases = 0;
  /// ICC(1,1) = (B - W) / (B + (k - 1) W), of the mean squares between and within cases. Empty for
  /// too few cases, or a feature that never varies.
  std::optional<double> icc;
  /// The median over the cases of the largest change from the first value, as a share of it.
  std::optional<double> change;
};

/// `values` has `repeats` for each case in turn, the region as drawn first. NaN is missing.
Stability stability(std::span<const double> values, std::size_t repeats);

}  // namespace gynrisk::radiomics
