#pragma once

#include "radiomics/features/mesh.hpp"

namespace gynrisk::radiomics {

struct ConvexHull {
  Solid solid;
  /// The greatest distance between two of its vertices.
  double diameter;
};

/// The convex hull of the mesh around a patch's region, which must not be empty. It is found by
/// Quickhull in whole numbers of half voxels, so that no rounding can mislead it.
ConvexHull convex_hull(const Patch& patch);

}  // namespace gynrisk::radiomics
