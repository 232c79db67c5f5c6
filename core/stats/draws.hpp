#pragma once

#include "stats/random.hpp"

// Draws from continuous distributions. A seed gives the same ones in every browser.
namespace gynrisk::stats {

/// The normal quantile of a uniform draw.
double draw_normal(Random& random);

/// The sum of that many squared normal draws, by Marsaglia and Tsang's method for a gamma variable.
double draw_chi_square(Random& random, std::uint32_t degrees_of_freedom);

}  // namespace gynrisk::stats
