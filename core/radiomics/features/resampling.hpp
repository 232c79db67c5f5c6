#pragma once

#include "radiomics/features/patch.hpp"
#include "radiomics/features/settings.hpp"

namespace gynrisk::radiomics {

/// Interpolates an image and its region to `settings.resampling`, as IBSI does. The new grid shares
/// its centre with the whole image and has ceil(size x spacing / new spacing) voxels a side; beyond
/// the outermost centres the edge's values hold. The region is interpolated linearly, and a new
/// voxel is inside when that gives at least 0.5 and the image has a value there. Only the part
/// around `box` is made.
///
/// With `upright`, each slice of a tilted image is also moved back into line, in the same one
/// interpolation. That needs no `settings.resampling`. Throws what `crop` does.
Patch resample(const Image& image, const Region& region, const Box& box, const Settings& settings,
               bool upright = true);

}  // namespace gynrisk::radiomics
