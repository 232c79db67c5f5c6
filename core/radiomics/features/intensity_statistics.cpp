#include "radiomics/features/intensity_statistics.hpp"

#include <algorithm>
#include <cmath>

#include "error.hpp"

namespace gynrisk::radiomics {
namespace {

/// The sum of f(x) over the voxels.
double total(std::span<const Tally> distribution, auto f) {
  double sum = 0;
  for (const auto [value, count] : distribution) sum += count * f(double(value));
  return sum;
}

double sum_of(std::span<const Tally> distribution) {
  return total(distribution, [](double x) { return x; });
}

double total_distance(std::span<const Tally> distribution, double centre) {
  return total(distribution, [=](double x) { return std::abs(x - centre); });
}

Value mean_absolute_deviation(std::span<const Tally> distribution) {
  if (distribution.empty()) return std::unexpected(Undefined::too_few_voxels);
  const double n = voxel_count(distribution);
  return total_distance(distribution, sum_of(distribution) / n) / n;
}

double value_at_rank(std::span<const Tally> distribution, double rank) {
  auto before = std::uint32_t(rank);
  for (const auto [value, count] : distribution) {
    if (before < count) return value;
    before -= count;
  }
  return distribution.back().value;
}

/// Whole numbers that fit 16 bits, as CT's do, are counted without sorting.
constexpr int countable = 1 << 15;

/// Empty unless they are all such numbers.
Distribution count_whole_numbers(std::span<const float> values) {
  int lowest = countable;
  int highest = -countable;
  // With no early exit, the loop vectorises.
  unsigned others = 0;
  for (const float value : values) {
    const auto whole = int(std::abs(value) < countable ? value : 0);
    others |= unsigned(float(whole) != value);
    lowest = std::min(lowest, whole);
    highest = std::max(highest, whole);
  }
  if (others != 0 || values.empty()) return {};
  std::vector<std::uint32_t> counts(highest - lowest + 1);
  for (const float value : values) ++counts[int(value) - lowest];
  Distribution distribution;
  for (int i = 0; i < std::ssize(counts); ++i) {
    if (counts[i] != 0) distribution.push_back({float(i + lowest), counts[i]});
  }
  return distribution;
}

}  // namespace

Distribution tally(std::vector<float> values) {
  if (Distribution counted = count_whole_numbers(values); !counted.empty()) return counted;
  if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
    throw Error("invalid_intensity", "The region holds an intensity that is not a finite number.");
  }
  std::ranges::sort(values);
  Distribution distribution;
  for (const float value : values) {
    if (distribution.empty() || distribution.back().value != value)
      distribution.push_back({value, 0});
    ++distribution.back().count;
  }
  return distribution;
}

double voxel_count(std::span<const Tally> distribution) {
  std::uint32_t voxels = 0;
  for (const Tally& one : distribution) voxels += one.count;
  return voxels;
}

std::span<const Tally> between(std::span<const Tally> distribution, double low, double high) {
  while (!distribution.empty() && distribution.front().value < low) {
    distribution = distribution.subspan(1);
  }
  while (!distribution.empty() && distribution.back().value > high) {
    distribution = distribution.first(distribution.size() - 1);
  }
  return distribution;
}

double percentile(std::span<const Tally> distribution, double percent) {
  // Dividing last keeps a whole rank whole, so that the percentile is then a voxel's own value.
  const double rank = percent * (voxel_count(distribution) - 1) / 100;
  const double below = value_at_rank(distribution, std::floor(rank));
  const double above = value_at_rank(distribution, std::ceil(rank));
  return below + (rank - std::floor(rank)) * (above - below);
}

Statistics statistics(std::span<const Tally> distribution) {
  const double n = voxel_count(distribution);
  const double sum = sum_of(distribution);
  const double mean = sum / n;
  double m2 = 0;
  double m3 = 0;
  double m4 = 0;
  for (const auto [value, count] : distribution) {
    const double deviation = value - mean;
    const double term = count * deviation * deviation;
    m2 += term;
    m3 += term * deviation;
    m4 += term * deviation * deviation;
  }
  const double variance = m2 / n;
  const double sd = std::sqrt(variance);
  const double energy = total(distribution, [](double x) { return x * x; });
  const double deviation = *mean_absolute_deviation(distribution);
  const double minimum = distribution.front().value;
  const double maximum = distribution.back().value;
  const double p10 = percentile(distribution, 10);
  const double q1 = percentile(distribution, 25);
  const double median = percentile(distribution, 50);
  const double q3 = percentile(distribution, 75);
  const double p90 = percentile(distribution, 90);
  return {
      .mean = mean,
      .variance = variance,
      .skewness = ratio(m3, m2 * sd, Undefined::no_variation),
      .excess_kurtosis = ratio(m4 - 3 * m2 * variance, m2 * variance, Undefined::no_variation),
      .median = median,
      .minimum = minimum,
      .percentile_10 = p10,
      .percentile_90 = p90,
      .maximum = maximum,
      .interquartile_range = q3 - q1,
      .range = maximum - minimum,
      .mean_absolute_deviation = deviation,
      .robust_mean_absolute_deviation = mean_absolute_deviation(between(distribution, p10, p90)),
      .median_absolute_deviation = total_distance(distribution, median) / n,
      .coefficient_of_variation = ratio(sd, mean),
      .quartile_coefficient_of_dispersion = ratio(q3 - q1, q3 + q1),
      .energy = energy,
      .root_mean_square = std::sqrt(energy / n),
      .voxels = n,
      .sum = sum,
      .standard_deviation = sd,
      .relative_deviation = ratio(deviation, std::abs(mean)),
  };
}

}  // namespace gynrisk::radiomics
