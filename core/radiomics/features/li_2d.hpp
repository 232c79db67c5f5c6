#pragma once

#include "radiomics/features/discretisation.hpp"
#include "radiomics/features/patch.hpp"

namespace gynrisk::radiomics {

/// The 396 features of `li-2d`, of a patch of one slice: 42 of the histogram, 144 of co-occurrence,
/// 10 of Haralick's, 180 of run length, 9 of shape and 11 of zone size. The names follow the layout
/// of GE's AK software, whose formulas are not public; the values are not interchangeable with its.
///
/// Angles are fixed in the patient, by the image's `geometry`. On an axial slice 0 degrees points
/// to the patient's left and 90 to the front, however the file stores its rows and columns.
Features li_2d_features(const Patch& slice, std::span<const Tally> kept, const Bins& bins,
                        const Geometry& geometry);

}  // namespace gynrisk::radiomics
