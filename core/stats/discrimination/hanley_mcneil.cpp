#include "stats/discrimination/hanley_mcneil.hpp"

#include <cmath>

#include "stats/correlation.hpp"
#include "stats/distributions.hpp"

namespace gynrisk::stats {
namespace {

double standard_error(const Roc& roc) {
  const double a = roc.auc();
  const double m = roc.total().events;
  const double n = roc.total().non_events;
  // Q1 - A^2 and Q2 - A^2, factored so that neither can round below 0.
  const double events = a * (1 - a) * (1 - a) / (2 - a);
  const double non_events = a * a * (1 - a) / (1 + a);
  return std::sqrt((a * (1 - a) + (m - 1) * events + (n - 1) * non_events) / roc.pairs());
}

std::vector<double> scores_with_outcome(const Roc& roc, std::uint8_t outcome) {
  const std::size_t count = outcome == 1 ? roc.total().events : roc.total().non_events;
  std::vector<double> scores(count);
  // Without a branch on the outcome, which would be mispredicted at every other row.
  for (std::size_t row = 0, next = 0; next < count; ++row) {
    scores[next] = roc.scores()[roc.ranks()[row]];
    next += roc.outcomes()[row] == outcome ? 1 : 0;
  }
  return scores;
}

}  // namespace

Estimate hanley_mcneil_auc(const Roc& roc) {
  return clipped(wald(roc.auc(), standard_error(roc)), {0, 1});
}

Estimate hanley_mcneil_difference(const Roc& first, const Roc& second, Correlation correlation) {
  require_paired(first, second);
  const double difference = first.auc() - second.auc();
  const auto within = [&](std::uint8_t outcome) {
    const auto correlate = correlation == Correlation::pearson ? pearson_r : kendall_tau;
    return correlate(scores_with_outcome(first, outcome), scores_with_outcome(second, outcome));
  };
  const auto in_events = within(1);
  const auto in_non_events = within(0);
  if (!in_events || !in_non_events) return {.value = difference};

  const double a = standard_error(first);
  const double b = standard_error(second);
  if (a == 0 && b == 0) return wald(difference, 0);
  const double r = auc_correlation((*in_events + *in_non_events) / 2,
                                   (first.auc() + second.auc()) / 2, first.ranks().size());
  return clipped(wald(difference, std::sqrt((a - b) * (a - b) + 2 * (1 - r) * a * b)), {-1, 1});
}

double auc_correlation(double score_correlation, double auc, std::size_t patients) {
  require(std::abs(score_correlation) <= 1, "a correlation", score_correlation, "from -1 to 1");
  require(auc > 0 && auc < 1, "the AUC", auc, "between 0 and 1");
  require(patients >= 2, "the number of patients", double(patients), "at least 2");
  // A and 1 - A give the same ratio, and the smaller loses fewer digits.
  const double a = std::fmin(auc, 1 - auc);
  const double d = normal_quantile(a);
  const auto joint = [&](double rho) { return bivariate_normal_cdf(d, rho) - a * a; };
  const auto covariance = [&](double rho) {
    return joint(rho) + double(patients - 2) * joint(rho / 2);
  };
  return std::fmin(covariance(score_correlation) / covariance(1), 1);
}

}  // namespace gynrisk::stats
