#pragma once

#include <cstddef>
#include <vector>

#include "stats/guards.hpp"

namespace gynrisk::stats {

/// From 3 to 7 knots at evenly spaced quantiles: the outer ones at 10%, 5% (4 to 6 knots) or 2.5%
/// (Harrell 2015, table 2.3). Knots that coincide count once, so tied values may give fewer.
std::vector<double> spline_knots(Values values, std::size_t count);

/// A term of the restricted cubic spline with rising knots t[0] to t[k]. Term 0 is x, and term j is
///   (c(t[j-1]) - (c(t[k-1]) (t[k] - t[j-1]) - c(t[k]) (t[k-1] - t[j-1])) / (t[k] - t[k-1])) / s
/// with c(t) = max(x - t, 0)^3 and s = (t[k] - t[0])^2, as in rms::rcs. Beyond t[k] it is
/// worked out as the straight line that it is, since there the cubes would cancel and lose digits.
double spline_term(Values knots, std::size_t term, double x);

/// A column for each term: one fewer than the knots, and x alone with under 3 knots. Testing all
/// but the first together tests linearity.
std::vector<std::vector<double>> spline_basis(Values values, Values knots);

}  // namespace gynrisk::stats
