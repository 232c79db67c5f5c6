#pragma once

#include "radiomics/features/discretisation.hpp"
#include "radiomics/features/patch.hpp"

namespace gynrisk::radiomics {

/// The 136 intensity and texture features of the Image Biomarker Standardisation Initiative, under
/// the tags of its reference tables. The 41 of intensity come once, and the 95 of texture once for
/// each aggregation:
///
///   co-occurrence and runs                          zones and neighbourhoods
///   2D_avg     mean over slices and directions      2D     mean over slices
///   2D_comb    directions merged, mean over slices
///   2_5D_avg   slices merged, mean over directions  2_5D   slices merged
///   2_5D_comb  all merged
///   3D_avg     mean over 13 directions              3D     the volume
///   3D_comb    13 directions merged
///
/// A mean leaves out the matrices for which the feature is undefined, and is undefined if all are.
Features ibsi_features(const Patch& patch, std::span<const Tally> kept, const Bins& bins,
                       Aggregation aggregation);

/// Adds the 25 morphological features and the two of local intensity. The patch must have
/// perpendicular axes, and the margin that `intensity_peaks` needs.
void add_ibsi_morphology(Features& features, const Patch& patch, const Bins& bins);

/// Adds the six features of the intensity-volume histogram.
void add_ibsi_volume_histogram(Features& features, std::span<const Tally> kept,
                               const Settings& settings);

}  // namespace gynrisk::radiomics
