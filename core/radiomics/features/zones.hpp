#pragma once

#include "radiomics/features/grey_levels.hpp"
#include "radiomics/features/size_matrix.hpp"

namespace gynrisk::radiomics {

/// A zone is a group of voxels of one level that touch by a face, an edge or a corner.
struct Zones {
  /// The grey level size zone matrix (GLSZM).
  SizeMatrix sizes;
  /// The grey level distance zone matrix (GLDZM): the fewest steps across faces from the zone out
  /// of the region as it was before re-segmentation. A zone on the edge is at 1.
  SizeMatrix distances;
};

Zones zones(const GreyLevels& grid);

/// The first of those alone.
SizeMatrix zone_sizes(const GreyLevels& grid);

}  // namespace gynrisk::radiomics
