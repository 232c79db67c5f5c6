#include "stats/summary.hpp"

#include <algorithm>
#include <cmath>

#include "stats/sorting.hpp"

namespace gynrisk::stats {

std::optional<Moments> moments(Values values) {
  require_finite("a value", values);
  if (values.empty()) return std::nullopt;
  const auto n = double(values.size());

  // Summing distances from the first value makes the mean of equal values exact.
  double shift = 0;
  for (const double value : values) shift += value - values.front();
  Moments result{.n = values.size(), .mean = values.front() + shift / n};

  double squares = 0;
  for (const double value : values) squares += (value - result.mean) * (value - result.mean);
  require(std::isfinite(squares), "the sum of squares", squares, "a finite number");
  if (n > 1) result.standard_deviation = std::sqrt(squares / (n - 1));
  return result;
}

std::optional<Summary> summary(Values values) {
  return moments(values).transform([&](const Moments& found) {
    const auto ascending = sorted(values);
    return Summary{found,
                   ascending.front(),
                   quantile(ascending, 0.25),
                   quantile(ascending, 0.5),
                   quantile(ascending, 0.75),
                   ascending.back()};
  });
}

std::vector<double> sorted(Values values) {
  require_finite("a value", values);
  std::vector ascending(values.begin(), values.end());
  if (std::ranges::is_sorted(ascending)) return ascending;
  std::ranges::transform(by_rising_value(values), ascending.begin(),
                         [&](SortedRow one) { return values[one.row]; });
  return ascending;
}

double quantile(Values ascending, double p) {
  require(!ascending.empty(), "the number of values", 0, "at least 1");
  require_probability("a quantile", p);
  const double position = p * double(ascending.size() - 1);
  const double below = std::floor(position);
  return std::lerp(ascending[std::size_t(below)], ascending[std::size_t(std::ceil(position))],
                   position - below);
}

}  // namespace gynrisk::stats
