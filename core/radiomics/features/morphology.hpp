#pragma once

#include "radiomics/features/discretisation.hpp"
#include "radiomics/features/shape.hpp"

namespace gynrisk::radiomics {

/// IBSI's morphological features, in millimetres, besides Moran's I and Geary's C. Its four of the
/// smallest oriented box and ellipsoid have no reference values, and are left out.
struct Morphology {
  Shape shape;
  Value voxel_volume;
  /// The spherical disproportion less 1.
  Value asphericity;
  /// From the region's centre to that of the kept voxels, weighted by their intensities.
  Value centre_of_mass_shift;
  /// Four times the square root of each eigenvalue of the voxel centres' covariance (over n - 1).
  Value major_axis;
  Value minor_axis;
  Value least_axis;
  /// The minor and the least axis over the major.
  Value elongation;
  Value flatness;
  /// The mesh's volume or area over that of the box along the grid's axes, of the ellipsoid with
  /// the three axes above, and of the convex hull. A flat region has no ellipsoid's volume.
  Value box_volume_density;
  Value box_area_density;
  Value ellipsoid_volume_density;
  Value ellipsoid_area_density;
  Value hull_volume_density;
  Value hull_area_density;
  /// The mesh's volume times the mean of the kept intensities.
  Value integrated_intensity;
};

/// The patch must be `trimmed`, with at least two voxels inside.
Morphology morphology(const Patch& patch, const Bins& bins);

}  // namespace gynrisk::radiomics
