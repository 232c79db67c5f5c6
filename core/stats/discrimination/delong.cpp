#include "stats/discrimination/delong.hpp"

#include <array>
#include <cmath>

namespace gynrisk::stats {
namespace {

// The concordant pairs that a row is in. They are exact, so that no variance comes from rounding.
double concordant_pairs_of(const Roc& roc, std::size_t row) {
  const auto under = roc.below(roc.ranks()[row]);
  const auto up_to = roc.below(roc.ranks()[row] + 1);
  const std::array by_outcome{roc.total().events - (double(under.events) + up_to.events) / 2,
                              (double(under.non_events) + up_to.non_events) / 2};
  return by_outcome[roc.outcomes()[row]];
}

// `of_row` sums to `concordant` over the events, and again over the non-events.
Estimate from_placements(const Roc& roc, double concordant, auto of_row) {
  const double value = concordant / roc.pairs();
  const double m = roc.total().events;
  const double n = roc.total().non_events;
  if (m < 2 || n < 2) return {.value = value};

  const std::array means{concordant / n, concordant / m};
  std::array squares{0.0, 0.0};
  for (std::size_t row = 0; row < roc.outcomes().size(); ++row) {
    const auto outcome = roc.outcomes()[row];
    const double deviation = of_row(row) - means[outcome];
    squares[outcome] += deviation * deviation;
  }
  return wald(value, std::sqrt(squares[0] * n / (n - 1) + squares[1] * m / (m - 1)) / roc.pairs());
}

}  // namespace

Estimate delong_auc(const Roc& roc) {
  const auto of_row = [&](std::size_t row) { return concordant_pairs_of(roc, row); };
  return clipped(from_placements(roc, roc.concordant_pairs(), of_row), {0, 1});
}

Estimate delong_difference(const Roc& first, const Roc& second) {
  require_paired(first, second);
  const auto of_row = [&](std::size_t row) {
    return concordant_pairs_of(first, row) - concordant_pairs_of(second, row);
  };
  const double gained = first.concordant_pairs() - second.concordant_pairs();
  return clipped(from_placements(first, gained, of_row), {-1, 1});
}

}  // namespace gynrisk::stats
