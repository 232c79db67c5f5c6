#pragma once

#include <span>
#include <vector>

#include "radiomics/features/settings.hpp"

namespace gynrisk::radiomics {

/// How many values beyond the places a cubic spline needs for an error under 1e-9 of their size.
inline constexpr int spline_reach = 16;

/// Interpolates `lanes` lines at once, which lie side by side: value i of line l is at i x lanes +
/// l. Places count values from 0, and past either end its value holds. The result has the same
/// layout, and is NaN wherever one of the two nearest values is.
///
/// The cubic spline is the B-spline through the values, mirrored at the ends (Unser's recursive
/// filter).
std::vector<double> interpolate_lines(std::span<const double> values, std::size_t lanes,
                                      std::span<const double> places, Interpolation how);

}  // namespace gynrisk::radiomics
