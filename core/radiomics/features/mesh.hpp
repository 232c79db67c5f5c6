#pragma once

#include "radiomics/features/patch.hpp"

namespace gynrisk::radiomics {

/// Of a closed surface, in millimetres.
struct Solid {
  double volume;
  double area;
};

/// The marching cubes mesh around a patch's region, whose vertices lie halfway between the voxels
/// inside and those outside. Voxels that share only an edge or a corner are not joined. The result
/// does not depend on the order or the direction of the axes.
Solid mesh_solid(const Patch& patch);

}  // namespace gynrisk::radiomics
