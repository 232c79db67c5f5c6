#include "stats/sample_size/development_size.hpp"

#include <cmath>

#include "stats/distributions.hpp"
#include "stats/guards.hpp"
#include "stats/sample_size/logit_distribution.hpp"

namespace gynrisk::stats {
namespace {

/// Of one patient whose risk is right.
double expected_log_likelihood(double log_odds) {
  const double risk = inverse_logit(log_odds);
  const double rest = inverse_logit(-log_odds);
  return risk * std::log(risk) + rest * std::log(rest);
}

}  // namespace

double greatest_r_squared(double prevalence) {
  return 1 - std::exp(2 * expected_log_likelihood(logit(prevalence)));
}

double r_squared_of_auc(double auc, double prevalence) {
  const double fitted = LogitDistribution::of_auc(auc, prevalence).mean_of(expected_log_likelihood);
  return 1 - std::exp(2 * (expected_log_likelihood(logit(prevalence)) - fitted));
}

DevelopmentSize development_size(double parameters, double prevalence, double r_squared) {
  const double greatest = greatest_r_squared(prevalence);
  require(r_squared > 0 && r_squared < greatest, "R squared", r_squared,
          "above 0, and under that of a perfect model");
  const auto for_shrinkage = [&](double factor) {
    return std::ceil(parameters / ((factor - 1) * std::log(1 - r_squared / factor)));
  };
  DevelopmentSize size{for_shrinkage(0.9), for_shrinkage(r_squared / (r_squared + 0.05 * greatest)),
                       std::ceil(std::pow(1.96 / 0.05, 2) * prevalence * (1 - prevalence))};
  if (parameters > 30) return size;
  const double rarer = std::fmin(prevalence, 1 - prevalence);
  size.individual_risk = std::ceil(std::exp(
      (-0.508 + 0.259 * std::log(rarer) + 0.504 * std::log(parameters) - std::log(0.05)) / 0.544));
  return size;
}

}  // namespace gynrisk::stats
