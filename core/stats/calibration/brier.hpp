#pragma once

#include "stats/guards.hpp"

namespace gynrisk::stats {

/// The mean of (risk - outcome)^2. Risks of exactly 0 and 1 count like any other.
double brier_score(Values risks, Outcomes outcomes);

}  // namespace gynrisk::stats
