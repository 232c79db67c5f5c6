#pragma once

#include <optional>

#include "stats/estimate.hpp"
#include "stats/guards.hpp"

namespace gynrisk::stats {

/// The Kolmogorov-Smirnov test of normality when the mean and standard deviation come from the
/// sample. D is the largest gap between the sample's distribution function and that normal's. The p
/// value is Dallal and Wilkinson's approximation up to 0.1 and Stephens' above it, as in R's
/// nortest::lillie.test. Empty for fewer than five values, or when all are the same.
std::optional<Test> lilliefors(Values values);

}  // namespace gynrisk::stats
