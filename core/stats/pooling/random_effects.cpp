#include "stats/pooling/random_effects.hpp"

#include <cmath>

namespace gynrisk::stats {
namespace {

struct Centre {
  std::size_t index;
  double value;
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
    pool.mean += weight * centre.value;
    pool.log_likelihood += std::log(weight);
  }
  pool.mean /= pool.weight;
  for (const auto& centre : centres) {
    const double gap = centre.value - pool.mean;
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

std::vector<Centre> usable_centres(GroupEstimates estimates, Scale scale) {
  std::vector<Centre> centres;
  for (std::size_t index = 0; index < estimates.size(); ++index) {
    const auto scaled = estimates[index] ? on_scale(*estimates[index], scale) : std::nullopt;
    if (scaled && scaled->variance > 0) centres.push_back({index, scaled->value, scaled->variance});
  }
  return centres;
}

}  // namespace

std::optional<Test> homogeneity_test(GroupEstimates groups, Scale scale) {
  const auto used = usable_centres(groups, scale);
  if (used.size() < 2) return std::nullopt;
  const auto df = double(used.size() - 1);
  const double q = pool_at(used, 0).q;
  return Test{q, chi_square_upper_tail(q, df), df};
}

std::optional<RandomEffects> random_effects(GroupEstimates centres, Scale scale) {
  const auto used = usable_centres(centres, scale);
  if (used.size() < 2) return std::nullopt;
  const auto df = double(used.size() - 1);
  const auto fixed = pool_at(used, 0);
  const auto pool = most_likely_pool(used);
  const double typical_variance = df / (fixed.weight - fixed.squared_weight / fixed.weight);
  const double variance = std::fmax(1, pool.q / df) / pool.weight;

  RandomEffects result{.mean = from_scale({pool.mean, variance}, scale, df),
                       .tau_squared = pool.tau_squared,
                       .i_squared = pool.tau_squared / (pool.tau_squared + typical_variance),
                       .heterogeneity = *homogeneity_test(centres, scale)};
  if (df > 1) {
    const double margin =
        student_quantile(1 - interval_tail, df - 1) * std::sqrt(pool.tau_squared + variance);
    result.prediction = interval_from_scale(pool.mean, margin, scale);
  }
  result.weights.resize(centres.size());
  result.shrunken.resize(centres.size());
  for (const auto& centre : used) {
    const double weight = 1 / (centre.variance + pool.tau_squared);
    result.weights[centre.index] = weight / pool.weight;
    result.shrunken[centre.index] =
        from_scale(pool.mean + pool.tau_squared * weight * (centre.value - pool.mean), scale);
  }
  return result;
}

}  // namespace gynrisk::stats
