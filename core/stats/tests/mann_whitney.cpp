#include "stats/tests/mann_whitney.hpp"

#include <cmath>
#include <vector>

#include "stats/discrimination/roc.hpp"
#include "stats/distributions.hpp"

namespace gynrisk::stats {
namespace {

constexpr std::size_t exact_below = 50;

// P(U <= u) without ties. The highest of i + j values is in the first group with probability
// i / (i + j), and then wins j pairs; otherwise it wins none.
double exact_lower_tail(std::size_t u, std::size_t m, std::size_t n) {
  std::vector tails(n + 1, std::vector(u + 1, 1.0));
  for (std::size_t i = 1; i <= m; ++i) {
    for (std::size_t j = 1; j <= n; ++j) {
      const double first = double(i) / double(i + j);
      for (std::size_t k = u + 1; k-- > 0;) {
        tails[j][k] = (k >= j ? first * tails[j][k - j] : 0) + (1 - first) * tails[j - 1][k];
      }
    }
  }
  return tails[n][u];
}

double variance_of_u(const Roc& roc) {
  double ties = 0;
  for (std::size_t rank = 0; rank < roc.scores().size(); ++rank) {
    const double t = roc.at(rank).events + roc.at(rank).non_events;
    ties += t * t * t - t;
  }
  const auto rows = double(roc.ranks().size());
  return roc.pairs() / 12 * (rows + 1 - ties / (rows * (rows - 1)));
}

}  // namespace

std::optional<Test> mann_whitney(Values first, Values second) {
  std::vector values(first.begin(), first.end());
  values.insert(values.end(), second.begin(), second.end());
  require_finite("a value", values);
  if (first.empty() || second.empty()) return std::nullopt;

  std::vector<std::uint8_t> in_first(first.size(), 1);
  in_first.resize(values.size(), 0);
  const Roc roc(values, in_first);
  if (roc.scores().size() == 1) return std::nullopt;

  const double u = roc.concordant_pairs();
  const double lesser = std::fmin(u, roc.pairs() - u);
  const bool exact = roc.scores().size() == values.size() && first.size() < exact_below &&
                     second.size() < exact_below;
  const double tail =
      exact ? exact_lower_tail(std::size_t(lesser), first.size(), second.size())
            : normal_cdf((lesser + 0.5 - roc.pairs() / 2) / std::sqrt(variance_of_u(roc)));
  return Test{.statistic = u, .p = std::fmin(2 * tail, 1)};
}

}  // namespace gynrisk::stats
