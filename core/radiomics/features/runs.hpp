#pragma once

#include "radiomics/features/grey_levels.hpp"
#include "radiomics/features/size_matrix.hpp"

namespace gynrisk::radiomics {

/// The grey level run length matrix (GLRLM). A run is a longest chain of voxels of one level, each
/// `offset` from the last, so every voxel is in exactly one. For the offset of a neighbour this is
/// IBSI's definition; for a longer one, the voxels that a chain steps over do not break it.
/// The offset must be within the grid's margin.
SizeMatrix run_lengths(const GreyLevels& grid, int offset);

}  // namespace gynrisk::radiomics
