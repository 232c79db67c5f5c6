#pragma once

#include <vector>

#include "cohort/gate.hpp"
#include "studies/regression/sample.hpp"

namespace gynrisk::regression_study {

/// A caution for each of the first five measurements that have no cap or cut, and in which one row
/// has over a quarter of the sum of squares and lies over 20 interquartile ranges from the median,
/// or 5 as a logarithm. It names the row, and not the value, since reports hold no patient's
/// measurement.
std::vector<cohort::Caution> outlier_cautions(const cohort::Cohort& cohort, const Sample& sample);

}  // namespace gynrisk::regression_study
