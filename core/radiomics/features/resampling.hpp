#pragma once

#include "radiomics/features/patch.hpp"
#include "radiomics/features/settings.hpp"

namespace gynrisk::radiomics {

/// Interpolates an image and its region linearly to `settings.resampling`, as IBSI does. The new
/// grid shares its centre with the whole image and has ceil(size x spacing / new spacing) voxels a
/// side; beyond the outermost centres the edge's values hold. A new voxel is inside when the
/// interpolated region is at least 0.5. Only the part around `box`, the region's bounds, is made.
/// Throws what `crop` does.
Patch resample(const Image& image, const Region& region, const Box& box, const Settings& settings);

}  // namespace gynrisk::radiomics
