#pragma once

#include "radiomics/features/feature.hpp"
#include "radiomics/features/mesh.hpp"

namespace gynrisk::radiomics {

/// IBSI's morphological features of a region, from the volume V and area A of its
/// marching cubes mesh, in millimetres. They depend on the slice spacing.
struct Shape {
  Value volume;
  Value volume_in_millilitres;
  Value surface_area;
  Value surface_to_volume_ratio;
  /// V / (pi^(1/2) A^(3/2)).
  Value compactness_1;
  /// 36 pi V^2 / A^3, which is 1 for a sphere.
  Value compactness_2;
  /// The cube root of that, and its inverse.
  Value sphericity;
  Value spherical_disproportion;
  Value maximum_diameter;
};

Shape shape_of(const Solid& mesh, double maximum_diameter);

/// The patch must be one slice, with at least one pixel inside.
Shape shape(const Patch& slice);

}  // namespace gynrisk::radiomics
