#pragma once

#include "radiomics/features/discretisation.hpp"
#include "radiomics/features/patch.hpp"

namespace gynrisk::radiomics {

/// The most voxels in a patch whose autocorrelation is found: it takes 48 bytes for each.
inline constexpr int max_autocorrelation_voxels = 1 << 23;

/// Over all pairs of the n voxels that re-segmentation kept, with w = 1 / distance, W the sum of
/// the weights and d the deviation from the mean intensity:
///
///   Moran's I = n / W x sum(w d_i d_j) / sum(d^2)
///   Geary's C = (n - 1) / 2W x sum(w (d_i - d_j)^2) / sum(d^2)
///
/// Both are exact: no pair is left out. They are undefined when all intensities are equal.
struct Autocorrelation {
  Value moran_i;
  Value geary_c;
};

Maybe<Autocorrelation> autocorrelation(const Patch& patch, const Bins& bins);

}  // namespace gynrisk::radiomics
