#pragma once

#include <optional>
#include <span>

#include "stats/fitting/logistic.hpp"
#include "stats/pooling/scale.hpp"

// Pooling what was found in each of m completed tables. Each function returns a single table's
// result unchanged, so an analysis need not know whether anything was imputed.
namespace gynrisk::stats {

struct RubinEstimate : Estimate {
  /// Empty for a single table, and without a standard error.
  std::optional<double> degrees_of_freedom;
  /// The fraction of information that is missing.
  std::optional<double> missing_information;
};

/// Rubin's rules on the scale, as mice::pool.scalar. For estimates Q with variances U,
///   T = mean(U) + (1 + 1/m) var(Q),  lambda = (1 + 1/m) var(Q) / T,
///   1 / df = lambda^2 / (m - 1) + (v + 3) / (v (v + 1) (1 - lambda))     (Barnard and Rubin),
/// where v is `complete_df`. If a table has a value that the scale cannot take, such as an AUC of
/// 1, the natural scale is used and the interval is cut to what is possible.
RubinEstimate rubin(std::span<const Estimate> tables, Scale scale, double complete_df);

/// value / SE against 0, by t; or by z for a single table.
std::optional<Test> rubin_test(const RubinEstimate& estimate);

/// The mean coefficients, with the covariance mean(U) + (1 + 1/m) cov(Q).
LogisticModel rubin(std::span<const LogisticModel> tables);

/// One p value from chi-square statistics, by the D2 rule of Li, Meng, Raghunathan and Rubin, as
/// mitml::testModels. The statistic is their mean, and so are the degrees of freedom.
Test pooled_chi_square(std::span<const Test> tables);

}  // namespace gynrisk::stats
