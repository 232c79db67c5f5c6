#pragma once

#include <span>

#include "radiomics/features/intensity_statistics.hpp"
#include "radiomics/features/patch.hpp"
#include "radiomics/features/settings.hpp"

namespace gynrisk::radiomics {

/// The intensities that re-segmentation keeps, which are always one interval: IBSI's intensity
/// mask.
std::span<const Tally> resegment(std::span<const Tally> intensities, const Settings& settings);

/// The map from a region's intensities to grey levels, which run from 1. IBSI's fixed bin size is
/// floor((x - origin) / size) + 1, and its fixed bin number floor(N (x - lowest) / (highest -
/// lowest)) + 1, with the highest intensity in bin N even where it is also the lowest.
class Bins {
 public:
  /// Takes what `resegment` kept, which must not be empty.
  /// Throws Error `too_many_levels` beyond `max_levels`, or `not_grey_levels`.
  Bins(std::span<const Tally> kept, const Settings& settings);

  /// The highest level, IBSI's Ng.
  [[nodiscard]] int count() const { return count_; }

  [[nodiscard]] bool keeps(double intensity) const {
    return intensity >= lowest_ && intensity <= highest_;
  }

  /// 0 for an intensity that re-segmentation left out.
  [[nodiscard]] int level(double intensity) const {
    const double below = bins_below(intensity);  // NaN for a fixed number of bins over no range
    // Without a branch, a loop over voxels vectorises.
    const double kept = keeps(intensity) ? below : -1;
    return int(kept < count_ ? kept : count_ - 1) + 1;
  }

 private:
  [[nodiscard]] double bins_below(double intensity) const {
    return bins_in_width_ * (intensity - origin_) / width_;
  }

  double lowest_;
  double highest_;
  double origin_ = 1;
  double width_ = 1;
  double bins_in_width_ = 1;
  int count_ = 0;
};

/// 1 for each voxel of a patch that is inside and that re-segmentation kept.
std::vector<std::uint8_t> kept_voxels(const Patch& patch, const Bins& bins);

}  // namespace gynrisk::radiomics
