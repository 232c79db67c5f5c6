#include "stats/pooling/pooled_auc.hpp"

#include <cmath>

#include "stats/distributions.hpp"
#include "stats/guards.hpp"

namespace gynrisk::stats {
namespace {

struct Centre {
  std::size_t index;
  double log_odds;
  double variance;
};

// The weighted mean at one value of tau^2, and the restricted likelihood there.
struct Pool {
  double tau_squared;
  double weight = 0;
  double squared_weight = 0;
  double mean = 0;
  double q = 0;
  // Twice the restricted log likelihood, without its constant, and twice its slope in tau^2.
  double log_likelihood = 0;
  double slope = 0;
};

Pool pool_at(std::span<const Centre> centres, double tau_squared) {
  Pool pool{tau_squared};
  for (const auto& centre : centres) {
    const double weight = 1 / (centre.variance + tau_squared);
    pool.weight += weight;
    pool.squared_weight += weight * weight;
    pool.mean += weight * centre.log_odds;
    pool.log_likelihood += std::log(weight);
  }
  pool.mean /= pool.weight;
  for (const auto& centre : centres) {
    const double gap = centre.log_odds - pool.mean;
    const double weighted = gap / (centre.variance + tau_squared);
    pool.q += weighted * gap;
    pool.slope += weighted * weighted;
  }
  pool.log_likelihood -= std::log(pool.weight) + pool.q;
  pool.slope -= pool.weight - pool.squared_weight / pool.weight;
  return pool;
}

Pool peak_between(std::span<const Centre> centres, double rising, double falling) {
  for (int halving = 0; halving < 60; ++halving) {
    const double middle = (rising + falling) / 2;
    (pool_at(centres, middle).slope > 0 ? rising : falling) = middle;
  }
  return pool_at(centres, rising);
}

// The restricted likelihood can have several peaks, so every scale of tau^2 is searched.
Pool most_likely_pool(std::span<const Centre> centres) {
  auto best = pool_at(centres, 0);
  auto low = best;
  for (int power = -30; power <= 20; ++power) {
    const auto high = pool_at(centres, std::ldexp(1, power));
    if (low.slope > 0 && high.slope <= 0) {
      const auto peak = peak_between(centres, low.tau_squared, high.tau_squared);
      if (peak.log_likelihood > best.log_likelihood) best = peak;
    }
    low = high;
  }
  return best;
}

std::vector<Centre> on_the_logit_scale(std::span<const Estimate> aucs) {
  std::vector<Centre> centres;
  for (std::size_t index = 0; index < aucs.size(); ++index) {
    const double auc = aucs[index].value;
    const double error = aucs[index].standard_error.value_or(0);
    require_probability("an AUC", auc);
    require_probability("an AUC's standard error", error);
    if (error == 0 || auc == 0 || auc == 1) continue;
    centres.push_back({index, logit(auc), std::pow(error / (auc * (1 - auc)), 2)});
  }
  return centres;
}

}  // namespace

std::optional<PooledAuc> pooled_auc(std::span<const Estimate> centres) {
  const auto used = on_the_logit_scale(centres);
  if (used.size() < 2) return std::nullopt;
  const auto df = double(used.size() - 1);
  const auto fixed = pool_at(used, 0);
  const auto pool = most_likely_pool(used);
  const double typical_variance = df / (fixed.weight - fixed.squared_weight / fixed.weight);

  PooledAuc result{.auc = transformed(wald(pool.mean, std::sqrt(1 / pool.weight)), inverse_logit),
                   .tau_squared = pool.tau_squared,
                   .i_squared = pool.tau_squared / (pool.tau_squared + typical_variance),
                   .heterogeneity = {fixed.q, chi_square_upper_tail(fixed.q, df), df}};
  if (df > 1) {
    const double margin =
        student_quantile(1 - interval_tail, df - 1) * std::sqrt(pool.tau_squared + 1 / pool.weight);
    result.prediction = {inverse_logit(pool.mean - margin), inverse_logit(pool.mean + margin)};
  }
  result.weights.resize(centres.size());
  for (const auto& centre : used) {
    result.weights[centre.index] = 1 / (centre.variance + pool.tau_squared) / pool.weight;
  }
  return result;
}

}  // namespace gynrisk::stats
