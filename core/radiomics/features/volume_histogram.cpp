#include "radiomics/features/volume_histogram.hpp"

#include <algorithm>
#include <cmath>

namespace gynrisk::radiomics {
namespace {

/// Steps 0 to `last` stand for `first + step x width`.
struct Scale {
  double low;
  double bin;
  double last;
  double first;
  double width;

  [[nodiscard]] double step_of(double intensity) const {
    return std::min(last, std::floor((intensity - low) / bin + 1e-9));
  }
};

Scale scale_of(std::span<const Tally> kept, const Settings& settings) {
  const double bins = settings.ivh_bins;
  if (settings.ivh == Discretisation::fixed_bin_number) {
    const double range = double(kept.back().value) - kept.front().value;
    return {kept.front().value, range / bins, range > 0 ? bins - 1 : 0, 1, 1};
  }
  const double low = settings.minimum.value_or(kept.front().value);
  const double range = settings.maximum.value_or(kept.back().value) - low;
  if (settings.ivh == Discretisation::none) return {low, 1, std::floor(range), low, 1};
  return {low, bins, std::ceil(range / bins) - 1, low + bins / 2, bins};
}

}  // namespace

Maybe<VolumeHistogram> volume_histogram(std::span<const Tally> kept, const Settings& settings) {
  const Scale scale = scale_of(kept, settings);
  if (scale.last <= 0) return std::unexpected(Undefined::no_variation);
  const double voxels = voxel_count(kept);
  const auto volume_at = [&](double percent) {
    double above = 0;
    for (const auto [value, count] : kept) {
      if (100 * scale.step_of(value) >= percent * scale.last) above += count;
    }
    return above / voxels;
  };
  const auto intensity_at = [&](double percent) -> Value {
    double above = voxels;
    for (const auto [value, count] : kept) {
      above -= count;
      const double next = scale.step_of(value) + 1;
      if (100 * above <= percent * voxels && next <= scale.last)
        return scale.first + next * scale.width;
    }
    return std::unexpected(Undefined::crowded_top);
  };
  const Value high = intensity_at(10);
  const Value low = intensity_at(90);
  return VolumeHistogram{
      .volume_at_10 = volume_at(10),
      .volume_at_90 = volume_at(90),
      .intensity_at_10 = high,
      .intensity_at_90 = low,
      .volume_difference = volume_at(10) - volume_at(90),
      .intensity_difference = high.transform([&](double at_10) { return at_10 - *low; }),
  };
}

}  // namespace gynrisk::radiomics
