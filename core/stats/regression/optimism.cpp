#include "stats/regression/optimism.hpp"

#include <array>
#include <utility>

#include "stats/discrimination/roc.hpp"
#include "stats/regression/splits.hpp"
#include "stats/summary.hpp"

namespace gynrisk::stats {
namespace {

/// The AUC of some rows of a curve, which need not be sorted again. Empty if they have one outcome.
std::optional<double> auc_among(const Roc& roc, const Rows& sample) {
  std::vector<std::array<std::uint32_t, 2>> at_rank(roc.scores().size());
  for (const auto row : sample) ++at_rank[roc.ranks()[row]][roc.outcomes()[row]];
  std::uint64_t half_pairs = 0;
  std::uint64_t below = 0;
  for (const auto [non_events, events] : at_rank) {
    half_pairs += events * (2 * below + non_events);
    below += non_events;
  }
  const auto pairs = double(below) * double(sample.size() - below);
  return pairs > 0 ? std::optional(double(half_pairs) / 2 / pairs) : std::nullopt;
}

std::optional<Performance> on_training(const Prediction& prediction, const Roc& roc,
                                       const Rows& sample) {
  if (!prediction.training_log_odds.empty())
    return performance_of(prediction.training_log_odds, picked(roc.outcomes(), sample));
  return auc_among(roc, sample).transform([&](double c) {
    if (prediction.is_maximum_likelihood) return Performance{c, 1};
    return Performance{c, calibration_slope(picked(prediction.log_odds, sample),
                                            picked(roc.outcomes(), sample), resample_fit)};
  });
}

OptimismReplicate replicate_of(const OptimismBootstrap& plan, const Procedure& procedure,
                               std::uint32_t number) {
  const auto rows = std::uint32_t(plan.outcomes.size());
  auto random = Random::for_replicate(plan.seed, number);
  const auto sample = bootstrap_sample(rows, random);
  const auto prediction = attempt(procedure, sample, rows, random);
  if (!prediction) return {number};

  const Roc roc(prediction->log_odds, plan.outcomes);
  return {
      number, on_training(*prediction, roc, sample),
      Performance{roc.auc(), calibration_slope(prediction->log_odds, plan.outcomes, resample_fit)},
      prediction->selected, prediction->coefficients};
}

std::optional<Corrected> corrected(const Performance& apparent,
                                   const std::vector<OptimismReplicate>& all, auto measure) {
  const auto of = [&](const Performance& found) -> std::optional<double> {
    return std::invoke(measure, found);
  };
  std::vector<double> training;
  std::vector<double> test;
  for (const auto& replicate : all) {
    if (!of(*replicate.training) || !of(*replicate.test)) continue;
    training.push_back(*of(*replicate.training));
    test.push_back(*of(*replicate.test));
  }
  if (!of(apparent) || test.empty()) return std::nullopt;
  return Corrected{*of(apparent), moments(training)->mean, moments(test)->mean, test.size()};
}

}  // namespace

std::vector<OptimismReplicate> OptimismBootstrap::run(const Procedure& procedure,
                                                      std::uint32_t first,
                                                      std::uint32_t last) const {
  require_outcomes(outcomes, outcomes.size());
  require(first <= last && last <= replicates, "a range's end", last, "within the plan");
  std::vector<OptimismReplicate> results;
  for (auto number = first; number < last; ++number) {
    results.push_back(replicate_of(*this, procedure, number));
  }
  return results;
}

Optimism OptimismBootstrap::merge(const Performance& apparent,
                                  std::vector<OptimismReplicate> all) const {
  all = in_order(std::move(all), replicates);
  Optimism result{.failed =
                      std::erase_if(all, [](auto& one) { return !one.training || !one.test; })};
  result.c = corrected(apparent, all, &Performance::c);
  result.somers_d = corrected(apparent, all, &Performance::somers_d);
  result.slope = corrected(apparent, all, &Performance::slope);
  for (auto& replicate : all) {
    count_selected(result.times_selected, replicate.selected);
    result.coefficients.push_back(std::move(replicate.coefficients));
  }
  return result;
}

}  // namespace gynrisk::stats
