#pragma once

#include <cstdint>

#include "bayes/learning/knowledge.hpp"

namespace gynrisk::bayes {

/// Completes the cases so that structures can be scored on them, by stochastic structural EM: draw
/// the missing values from the network so far, climb on from its structure on the result, fit it,
/// and repeat, ten times. Complete cases come back as they are.
///
/// Scoring each family on whichever cases happen to have it would reward an edge for the cases that
/// it leaves out, and keeping only complete cases can lose most of a cohort. The price is that
/// drawn values count as if observed, and that they must be missing at random.
Cases impute(const Cases& cases, const Knowledge& knowledge, std::uint64_t seed);

}  // namespace gynrisk::bayes
