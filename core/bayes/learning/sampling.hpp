#pragma once

#include <cstdint>

#include "bayes/learning/cases.hpp"
#include "stats/random.hpp"

namespace gynrisk::bayes {

/// Synthetic cases, each node drawn given its parents. A larger sample with the same seed begins
/// with the smaller one.
Cases sample(const Network& network, std::uint32_t count, std::uint64_t seed);

/// Each case's missing values, drawn together from their posterior given the rest of it. Throws
/// Error `invalid_cases` if the network allows no way to fill a gap.
Cases draw_missing(const Network& network, const Cases& cases, stats::Random& random);

}  // namespace gynrisk::bayes
