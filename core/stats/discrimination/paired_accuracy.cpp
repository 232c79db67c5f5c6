#include "stats/discrimination/paired_accuracy.hpp"

#include <algorithm>
#include <cmath>

#include "stats/distributions.hpp"
#include "stats/guards.hpp"

namespace gynrisk::stats {
namespace {

/// The lower limit. The upper one is minus this, with the tests exchanged.
double tango_limit(double b, double c, double n) {
  const double z = normal_quantile(1 - interval_tail);
  double outside = -1;
  double inside = (b - c) / n;
  for (int halving = 0; halving < 50; ++halving) {
    const double d = (outside + inside) / 2;
    const double h = (2 * n - b + c) * d - b - c;
    const double q = (std::sqrt(std::fmax(h * h + 8 * n * c * d * (1 - d), 0)) - h) / (4 * n);
    (b - c - n * d > z * std::sqrt(n * std::fmax(2 * q + d * (1 - d), 0)) ? outside : inside) = d;
  }
  return inside;
}

}  // namespace

Estimate paired_difference(Discordance counts) {
  const double n = counts.patients;
  require(n >= 1 && counts.both_ways() <= n, "the patients", n, "at least 1, and the discordant");
  return {counts.net() / n, std::sqrt(counts.both_ways() - counts.net() * counts.net() / n) / n,
          Interval{tango_limit(counts.first_alone, counts.second_alone, n),
                   -tango_limit(counts.second_alone, counts.first_alone, n)}};
}

std::optional<double> mcnemar_mid_p(Discordance counts) {
  const double n = counts.both_ways();
  if (n == 0) return std::nullopt;
  const double x = std::min(counts.first_alone, counts.second_alone);
  const auto at_most = [&](double k) { return k < 0 ? 0 : beta_cdf(0.5, n - k, k + 1); };
  return std::fmin(1, at_most(x) + at_most(x - 1));
}

}  // namespace gynrisk::stats
