#pragma once

#include <span>
#include <vector>

#include "radiomics/imaging/region.hpp"

namespace gynrisk::radiomics {

/// A closed outline on one slice, in patient coordinates, as in an RTSTRUCT.
using Contour = std::vector<Vector>;

/// The pixels whose centres the contours enclose. One that lies within another cuts a hole in it.
/// Each must lie within a tenth of a voxel of a slice: none is moved to the nearest.
/// Throws Error `mask_misaligned`, `mask_outside_image`, `empty_region` or `single_voxel_region`.
Region fill_contours(const Geometry& image, std::span<const Contour> contours);

}  // namespace gynrisk::radiomics
