#pragma once

#include <array>
#include <string>

#include "radiomics/imaging/geometry.hpp"

namespace gynrisk::radiomics {

/// What a NRRD header says of its three axes in space.
struct NrrdSpace {
  Index size;
  /// Such as `left-posterior-superior` or `RAS`. Any other is taken to be DICOM's.
  std::string space;
  /// From one voxel to the next along each axis.
  std::array<Vector, 3> steps;
  Vector origin;
  /// Of each coordinate. Empty for millimetres.
  std::array<std::string, 3> units;
};

/// The same grid in patient coordinates. Throws Error `invalid_geometry` for an unknown unit.
Geometry geometry_of(const NrrdSpace& header);

}  // namespace gynrisk::radiomics
