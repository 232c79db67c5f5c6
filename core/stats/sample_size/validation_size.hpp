#pragma once

#include "stats/sample_size/logit_distribution.hpp"

// The patients that an external validation needs, so that a 95% interval is no wider than `width`
// (Riley 2021), as pmvalsampsize but by quadrature. SE is width / 3.92, p is the prevalence, and
// each result is rounded up.
namespace gynrisk::stats {

/// (1 - p) / (p SE^2), where here SE = asinh(width / 2) / 1.96, for an O:E of 1.
double size_for_observed_expected(double prevalence, double width);

/// I0 / (SE^2 (I0 I2 - I1^2)), where Ij is the mean of L^j risk (1 - risk) over the log odds L.
double size_for_slope(const LogitDistribution& logits, double width);

/// The least n with C (1 - C) (1 + (n/2 - 1)((1 - C) / (2 - C) + C / (1 + C))) / (n^2 p (1 - p))
/// no more than SE^2.
double size_for_auc(double auc, double prevalence, double width);

struct ExpectedAccuracy {
  double sensitivity;
  double specificity;
};

/// What a calibrated model with these log odds achieves at a threshold.
ExpectedAccuracy accuracy_if_calibrated(const LogitDistribution& logits, double threshold);

/// For net benefit over prevalence, with w = (1 - p) t / (p (1 - t)):
///   (sens (1 - sens) / p + w^2 spec (1 - spec) / (1 - p) + w^2 (1 - spec)^2 / (p (1 - p))) / SE^2.
double size_for_net_benefit(ExpectedAccuracy accuracy, double threshold, double prevalence,
                            double width);

}  // namespace gynrisk::stats
