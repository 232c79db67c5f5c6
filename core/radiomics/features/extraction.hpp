#pragma once

#include <optional>
#include <string>
#include <vector>

#include "radiomics/features/feature.hpp"
#include "radiomics/features/settings.hpp"
#include "radiomics/imaging/image.hpp"
#include "radiomics/imaging/region.hpp"

namespace gynrisk::radiomics {

struct Extraction {
  /// The names and their order depend on the settings alone.
  Features features;
  /// The slice that `li-2d` measured.
  std::optional<int> slice;
  /// The voxels that were measured, after resampling and re-segmentation.
  int voxels;
  int grey_levels;
};

/// From an image and a region on its grid to features: resampling, re-segmentation and
/// discretisation as the settings say, then the feature set. A tilted image is set upright
/// for whatever looks across its slices, and a voxel without a value is no part of the region.
///
/// Throws as `check` does, or Error `different_grids`, `empty_region`, `single_voxel_region`,
/// `region_too_large`, `missing_slices`, `invalid_intensity`, `too_many_levels` or
/// `not_grey_levels`.
Extraction extract(const Image& image, Region region, const Settings& settings);

/// The region without the voxels that are NaN in the image.
Region with_values(const Image& image, Region region);

/// The names that `extract` gives, for a table's header or to check a model against its settings.
std::vector<std::string> feature_names(const Settings& settings);

}  // namespace gynrisk::radiomics
