#include "radiomics/features/histogram.hpp"

#include <algorithm>
#include <cmath>

#include "radiomics/features/probabilities.hpp"

namespace gynrisk::radiomics {
namespace {

Tally mode_of(std::span<const Tally> levels, double mean) {
  Tally mode = levels.front();
  for (const Tally level : levels) {
    const bool nearer = std::abs(level.value - mean) < std::abs(mode.value - mean);
    if (level.count > mode.count || (level.count == mode.count && nearer)) mode = level;
  }
  return mode;
}

struct Slope {
  Value gradient = std::unexpected(Undefined::no_variation);
  Value level = std::unexpected(Undefined::no_variation);
};

/// The steepest rise for a sign of 1, the steepest fall for -1.
Slope steepest(std::span<const double> counts, int sign) {
  const int top = int(counts.size()) - 1;
  Slope slope;
  if (top == 1) return slope;
  for (int level = 1; level <= top; ++level) {
    const int below = std::max(level - 1, 1);
    const int above = std::min(level + 1, top);
    const double gradient = (counts[above] - counts[below]) / (above - below);
    if (!slope.gradient || sign * gradient > sign * *slope.gradient) slope = {gradient, level};
  }
  return slope;
}

}  // namespace

Histogram histogram(std::span<const Tally> kept, const Bins& bins) {
  std::vector<double> counts(bins.count() + 1);
  for (const auto [value, count] : kept) counts[bins.level(value)] += count;
  Distribution levels;
  for (int level = 1; level <= bins.count(); ++level) {
    if (counts[level] > 0) levels.push_back({float(level), std::uint32_t(counts[level])});
  }
  const Statistics of_levels = statistics(levels);
  const Tally mode = mode_of(levels, *of_levels.mean);
  const Probabilities shares(counts);
  const Slope rise = steepest(counts, 1);
  const Slope fall = steepest(counts, -1);
  return {
      .levels = of_levels,
      .mode = mode.value,
      .mode_count = mode.count,
      .entropy = shares.entropy(),
      .uniformity = shares.uniformity(),
      .maximum_gradient = rise.gradient,
      .maximum_gradient_level = rise.level,
      .minimum_gradient = fall.gradient,
      .minimum_gradient_level = fall.level,
  };
}

}  // namespace gynrisk::radiomics
