#include "stats/sample_size/logit_distribution.hpp"

#include <cmath>

#include "stats/distributions.hpp"

namespace gynrisk::stats {

LogitDistribution LogitDistribution::normal(double mean, double deviation) {
  return LogitDistribution(
      [=](double x) { return std::exp(-std::pow((x - mean) / deviation, 2) / 2); });
}

LogitDistribution LogitDistribution::of_beta_risks(double alpha, double beta) {
  const auto height = [=](double x) {
    return alpha * std::log(inverse_logit(x)) + beta * std::log(inverse_logit(-x));
  };
  const double peak = height(std::log(alpha / beta));
  return LogitDistribution([=](double x) { return std::exp(height(x) - peak); });
}

LogitDistribution LogitDistribution::of_auc(double auc, double prevalence) {
  const double variance = 2 * std::pow(normal_quantile(auc), 2);
  const auto without = normal(logit(prevalence) - variance / 2, std::sqrt(variance)).density_;
  const auto with = normal(logit(prevalence) + variance / 2, std::sqrt(variance)).density_;
  return LogitDistribution(
      [=](double x) { return (1 - prevalence) * without(x) + prevalence * with(x); });
}

double LogitDistribution::mean_of(const std::function<double(double)>& function) const {
  constexpr int steps_per_unit = 500;
  double sum = 0;
  double mass = 0;
  for (int step = -60 * steps_per_unit; step < 60 * steps_per_unit; ++step) {
    const double x = (step + 0.5) / steps_per_unit;
    const double weight = density_(x);
    if (weight > 0) sum += weight * function(x);
    mass += weight;
  }
  return sum / mass;
}

}  // namespace gynrisk::stats
