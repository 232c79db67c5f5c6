#pragma once

#include "radiomics/imaging/region.hpp"

namespace gynrisk::radiomics {

/// How another reader might have drawn a region. Each acts within the slices, by 1 mm to the
/// nearest whole pixel, and by at least one pixel. The shifts are along the rows and the columns.
enum class Perturbation { grown, shrunk, next_column, previous_column, next_row, previous_row };

/// What would leave the image is cut off. Shrinking may leave nothing.
Region perturbed(const Region& region, Perturbation how);

}  // namespace gynrisk::radiomics
