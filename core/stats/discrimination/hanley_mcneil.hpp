#pragma once

#include <cstddef>

#include "stats/discrimination/roc.hpp"
#include "stats/estimate.hpp"

namespace gynrisk::stats {

/// The AUC with the variance of Hanley and McNeil 1982. Over m events and n non-events,
///   var A = (A (1 - A) + (m - 1)(Q1 - A^2) + (n - 1)(Q2 - A^2)) / (m n),
/// with their closed forms Q1 = A / (2 - A) and Q2 = 2 A^2 / (1 + A). The interval is Wald's, cut
/// to 0 and 1; at an AUC of 0 or 1 there is none.
Estimate hanley_mcneil_auc(const Roc& roc);

/// How two scores are correlated within an outcome. Pearson's suits measurements that are roughly
/// normal; Kendall's tau-b suits ratings and skewed markers, and gives the more cautious test.
enum class Correlation { pearson, kendall };

/// The first AUC minus the second on the same rows, by Hanley and McNeil 1983:
///   SE^2 = SE1^2 + SE2^2 - 2 r SE1 SE2,
/// where r is `auc_correlation` of the mean correlation in the two outcomes and the mean AUC.
/// `z_test` of it is their test. There is no standard error if a score is constant in an outcome.
Estimate hanley_mcneil_difference(const Roc& first, const Roc& second, Correlation correlation);

/// The correlation between two AUCs, given that between the scores. The 1983 paper tabulates it
/// from the binormal model; this computes it from that model, so it has no ends to fall off. With d
/// the normal quantile of A, and B(rho) = P(X < d and Y < d) - A^2 at correlation rho,
///   r = C(rho) / C(1),  where C(rho) = B(rho) + (patients - 2) B(rho / 2).
/// The AUC must lie strictly between 0 and 1.
double auc_correlation(double score_correlation, double auc, std::size_t patients);

}  // namespace gynrisk::stats
