#include "stats/sample_size/validation_size.hpp"

#include <cmath>

#include "stats/distributions.hpp"

namespace gynrisk::stats {
namespace {

double variance_for(double width) { return std::pow(width / 3.92, 2); }

}  // namespace

double size_for_observed_expected(double prevalence, double width) {
  return std::ceil((1 - prevalence) / (prevalence * variance_for(2 * std::asinh(width / 2))));
}

double size_for_slope(const LogitDistribution& logits, double width) {
  const auto information = [&](int power) {
    return logits.mean_of(
        [&](double x) { return std::pow(x, power) * inverse_logit(x) * inverse_logit(-x); });
  };
  const double i0 = information(0);
  return std::ceil(i0 /
                   (variance_for(width) * (i0 * information(2) - std::pow(information(1), 2))));
}

double size_for_auc(double auc, double prevalence, double width) {
  // The larger root of a n^2 - (q / 2) n - (1 - q) = 0.
  const double a = variance_for(width) * prevalence * (1 - prevalence) / (auc * (1 - auc));
  const double q = (1 - auc) / (2 - auc) + auc / (1 + auc);
  return std::ceil((q / 2 + std::sqrt(q * q / 4 + 4 * a * (1 - q))) / (2 * a));
}

ExpectedAccuracy accuracy_if_calibrated(const LogitDistribution& logits, double threshold) {
  const double edge = logit(threshold);
  const double events = logits.mean_of(inverse_logit);
  return {
      logits.mean_of([&](double x) { return x >= edge ? inverse_logit(x) : 0; }) / events,
      logits.mean_of([&](double x) { return x < edge ? inverse_logit(-x) : 0; }) / (1 - events)};
}

double size_for_net_benefit(ExpectedAccuracy accuracy, double threshold, double prevalence,
                            double width) {
  const auto [sensitivity, specificity] = accuracy;
  const double w = (1 - prevalence) * threshold / (prevalence * (1 - threshold));
  const double of_non_events = (1 - specificity) * (specificity + (1 - specificity) / prevalence);
  return std::ceil(
      (sensitivity * (1 - sensitivity) / prevalence + w * w * of_non_events / (1 - prevalence)) /
      variance_for(width));
}

}  // namespace gynrisk::stats
