#include "stats/discrimination/polytomous_index.hpp"

#include <algorithm>
#include <cmath>

#include "stats/sorting.hpp"
#include "stats/summary.hpp"

namespace gynrisk::stats {
namespace {

/// The patients with one probability of outcome `own`: each outcome's share below and at it.
struct TiedPatients {
  std::size_t own;
  std::vector<double> below;
  std::vector<double> tied;

  /// The integral from 0 to 1 of u^power times the product of (below + u tied), over the outcomes
  /// other than `own` and `left_out`.
  [[nodiscard]] double integral(std::size_t left_out, int power) const {
    std::vector<double> polynomial{1};
    for (std::size_t j = 0; j < below.size(); ++j) {
      if (j == own || j == left_out) continue;
      if (tied[j] > 0) polynomial.push_back(0);
      for (auto k = polynomial.size(); k-- > 0;)
        polynomial[k] = polynomial[k] * below[j] + (k > 0 ? polynomial[k - 1] * tied[j] : 0);
    }
    double sum = 0;
    for (std::size_t k = 0; k < polynomial.size(); ++k)
      sum += polynomial[k] / double(k + 1 + power);
    return sum;
  }
};

/// Returns one outcome's component, and adds to each patient its mean over the sets that hold her.
double add_component(std::span<const std::uint32_t> outcomes, Values probability, std::size_t own,
                     std::span<const double> sizes, std::vector<double>& of_patient) {
  const auto order = by_rising_value(probability);
  const auto count = sizes.size();
  TiedPatients level{own, std::vector<double>(count), std::vector<double>(count)};
  std::vector<double> left(sizes.begin(), sizes.end());
  // For a patient of each other outcome, the credit of the patients of `own` who lie above her.
  std::vector<double> from_above(count);
  double component = 0;
  for (auto end = order.size(), start = end; end > 0; end = start) {
    std::ranges::fill(level.tied, 0);
    for (; start > 0 && probability[order[start - 1].row] == probability[order[end - 1].row];
         --start)
      ++level.tied[outcomes[order[start - 1].row]];
    for (std::size_t j = 0; j < count; ++j) {
      left[j] -= level.tied[j];
      level.below[j] = left[j] / sizes[j];
      level.tied[j] /= sizes[j];
    }
    const double share = level.tied[own];
    const double credit = share > 0 ? level.integral(own, 0) : 0;
    component += share * credit;
    for (auto at = start; at < end; ++at) {
      const auto j = outcomes[order[at].row];
      const double from_ties = share > 0 && j != own ? share * level.integral(j, 1) : 0;
      of_patient[order[at].row] += j == own ? credit : from_above[j] + from_ties;
    }
    for (std::size_t j = 0; share > 0 && j < count; ++j)
      from_above[j] += share * level.integral(j, 0);
  }
  return component;
}

}  // namespace

std::optional<PolytomousIndex> polytomous_index(std::span<const std::uint32_t> outcomes,
                                                std::span<const Values> probabilities) {
  const auto count = probabilities.size();
  std::vector<double> sizes(count);
  for (const auto outcome : outcomes) {
    require(outcome < count, "an outcome", outcome, "under the number of outcomes");
    ++sizes[outcome];
  }
  if (count < 2 || std::ranges::contains(sizes, 0)) return std::nullopt;

  PolytomousIndex result{};
  std::vector<double> of_patient(outcomes.size());
  for (std::size_t own = 0; own < count; ++own) {
    require_column("a probability", probabilities[own], outcomes.size());
    result.by_outcome.push_back(
        add_component(outcomes, probabilities[own], own, sizes, of_patient));
  }
  result.index.value = moments(result.by_outcome)->mean;
  if (std::ranges::contains(sizes, 1)) return result;

  std::vector<std::vector<double>> credits(count);
  for (std::size_t row = 0; row < outcomes.size(); ++row)
    credits[outcomes[row]].push_back(of_patient[row] / double(count));
  double variance = 0;
  for (const auto& of_outcome : credits)
    variance += std::pow(*moments(of_outcome)->standard_deviation, 2) / double(of_outcome.size());
  result.index = clipped(wald(result.index.value, std::sqrt(variance)), {0, 1});
  return result;
}

}  // namespace gynrisk::stats
