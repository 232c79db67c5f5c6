#include "radiomics/features/stability.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace gynrisk::radiomics {
namespace {

double mean_of(std::span<const double> values) {
  // About the first value, so that equal values have exactly that mean.
  double sum = 0;
  for (const double value : values) sum += value - values[0];
  return values[0] + sum / double(values.size());
}

double squares_of(std::span<const double> values) {
  const double mean = mean_of(values);
  double sum = 0;
  for (const double value : values) sum += (value - mean) * (value - mean);
  return sum;
}

}  // namespace

Stability stability(std::span<const double> values, std::size_t repeats) {
  std::vector<double> means;
  std::vector<double> changes;
  double squares_within = 0;
  for (; values.size() >= repeats; values = values.subspan(repeats)) {
    const auto own = values.first(repeats);
    if (std::ranges::any_of(own, [](double value) { return std::isnan(value); })) continue;
    means.push_back(mean_of(own));
    squares_within += squares_of(own);
    const auto [low, high] = std::ranges::minmax(own);
    if (own[0] != 0) changes.push_back(std::max(high - own[0], own[0] - low) / std::abs(own[0]));
  }

  Stability found{.cases = means.size()};
  if (!changes.empty()) {
    std::ranges::sort(changes);
    found.change = std::midpoint(changes[(changes.size() - 1) / 2], changes[changes.size() / 2]);
  }
  if (found.cases < least_stability_cases) return found;
  const auto n = double(found.cases);
  const auto k = double(repeats);
  const double between = k * squares_of(means) / (n - 1);
  const double within = squares_within / (n * (k - 1));
  if (between + within > 0) found.icc = (between - within) / (between + (k - 1) * within);
  return found;
}

}  // namespace gynrisk::radiomics
