#pragma once

#include <span>
#include <vector>

#include "stats/fitting/design.hpp"
#include "stats/random.hpp"

// The regressions of chained equations. They are for this folder's own source files.
namespace gynrisk::stats {

struct LinearDraw {
  /// The predictors that were kept, with their least-squares coefficients b and a draw b*.
  std::vector<Index> predictors;
  Vector fitted;
  Vector drawn;
};

/// From the lower triangle of X'X, whose column 0 is of ones: sigma^2 = RSS / chi-square(rows -
/// parameters), and b* ~ N(b, sigma^2 (X'X)^-1).
LinearDraw draw_linear(const Matrix& cross_products, std::span<const Index> predictors,
                       Index target, Random& random);

/// Draws the coefficients of a multinomial regression from the normal approximation to their
/// posterior: a column for each category but the first. A normal prior with an SD of 2.5 keeps a
/// perfect predictor finite. `mode` is the start of the search, and is left at its end.
Matrix draw_multinomial(const Matrix& x, std::span<const std::uint32_t> categories, Matrix& mode,
                        Random& random);

}  // namespace gynrisk::stats
