#pragma once

#include <optional>

// The patients that building a model needs (Riley 2019 and 2020), as pmsampsize but by quadrature.
// p is the prevalence, P the number of candidate parameters, and R2 is Cox and Snell's.
namespace gynrisk::stats {

/// The R2 of a perfect model: 1 - (p^p (1 - p)^(1 - p))^2.
double greatest_r_squared(double prevalence);

/// The R2 of a calibrated model with this AUC; see LogitDistribution::of_auc.
double r_squared_of_auc(double auc, double prevalence);

/// Each is rounded up. With n(S) = P / ((S - 1) ln(1 - R2 / S)):
struct DevelopmentSize {
  /// n(0.9): the slopes need shrinking by no more than a tenth.
  double shrinkage;
  /// n(R2 / (R2 + 0.05 x the greatest)): Nagelkerke's R2 is optimistic by no more than 0.05.
  double optimism;
  /// (1.96 / 0.05)^2 p (1 - p): the overall risk is known to within 0.05.
  double overall_risk;
  /// exp((-0.508 + 0.259 ln min(p, 1 - p) + 0.504 ln P - ln 0.05) / 0.544): patients' risks are
  /// wrong by 0.05 on average. It holds up to 30 parameters, and pmsampsize omits it.
  std::optional<double> individual_risk;
};

DevelopmentSize development_size(double parameters, double prevalence, double r_squared);

}  // namespace gynrisk::stats
