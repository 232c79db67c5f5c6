#pragma once

#include <optional>
#include <span>

#include "stats/fitting/logistic.hpp"

namespace gynrisk::stats {

/// The test D1 that k coefficients are all 0, over m completed tables, as mitml::testModels. With
/// their mean Q, their covariance B between the tables and their mean covariance U within them,
///   r = (1 + 1/m) trace(B U^-1) / k,  F = Q' U^-1 Q / (k (1 + r)),
/// on k and 4 + (t - 4)(1 + (1 - 2/t) / r)^2 degrees of freedom, where t = k (m - 1) must be
/// over 4. The statistic is k F. Position 0 is the intercept. Empty if they are all redundant.
std::optional<Test> pooled_wald(std::span<const LogisticModel> tables,
                                std::span<const std::size_t> positions);

}  // namespace gynrisk::stats
