#pragma once

#include <functional>

namespace gynrisk::stats {

/// How a model's log odds are expected to be spread among patients.
class LogitDistribution {
 public:
  static LogitDistribution normal(double mean, double deviation);
  /// The risks are Beta(alpha, beta).
  static LogitDistribution of_beta_risks(double alpha, double beta);
  /// A calibrated model with this AUC: in each outcome the log odds are normal, with variance
  /// s^2 = 2 qnorm(AUC)^2 and means logit(prevalence) +/- s^2 / 2.
  static LogitDistribution of_auc(double auc, double prevalence);

  /// The mean of a function of the log odds, by the midpoint rule from -60 to 60.
  [[nodiscard]] double mean_of(const std::function<double(double)>& function) const;

 private:
  explicit LogitDistribution(std::function<double(double)> density)
      : density_(std::move(density)) {}

  /// Up to a constant factor.
  std::function<double(double)> density_;
};

}  // namespace gynrisk::stats
