#include "stats/discrimination/diagnostic_accuracy.hpp"

#include <cmath>

#include "stats/guards.hpp"
#include "stats/proportion.hpp"

namespace gynrisk::stats {
namespace {

std::optional<Estimate> ratio_of_shares(double a, double m, double b, double n) {
  if (m == 0 || b == 0) return std::nullopt;
  const double ratio = (a * n) / (b * m);
  if (a == 0) return Estimate{.value = ratio};
  const auto spread = wald(0, std::sqrt((1 / a - 1 / m) + (1 / b - 1 / n)));
  return transformed(spread, [&](double log_factor) { return ratio * std::exp(log_factor); });
}

}  // namespace

DiagnosticAccuracy diagnostic_accuracy(const TwoByTwo& table) {
  const std::uint64_t tp = table.true_positives;
  const std::uint64_t fp = table.false_positives;
  const std::uint64_t fn = table.false_negatives;
  const std::uint64_t tn = table.true_negatives;
  const auto likelihood_ratio = [&](std::uint64_t events, std::uint64_t non_events) {
    return ratio_of_shares(double(events), double(tp + fn), double(non_events), double(fp + tn));
  };
  return {.sensitivity = proportion(tp, tp + fn),
          .specificity = proportion(tn, tn + fp),
          .accuracy = proportion(tp + tn, tp + fp + fn + tn),
          .prevalence = proportion(tp + fn, tp + fp + fn + tn),
          .positive_predictive_value = proportion(tp, tp + fp),
          .negative_predictive_value = proportion(tn, tn + fn),
          .positive_likelihood_ratio = likelihood_ratio(tp, fp),
          .negative_likelihood_ratio = likelihood_ratio(fn, tn)};
}

Estimate post_test_probability(double pre_test, const Estimate& likelihood_ratio) {
  require(pre_test > 0 && pre_test < 1, "the pre-test probability", pre_test, "between 0 and 1");
  return transformed(likelihood_ratio, [&](double ratio) {
    require(ratio >= 0 && std::isfinite(ratio), "a likelihood ratio", ratio, "finite, from 0 up");
    return pre_test * ratio / (pre_test * ratio + (1 - pre_test));
  });
}

}  // namespace gynrisk::stats
