#pragma once

#include <cstdint>
#include <optional>

#include "stats/estimate.hpp"

namespace gynrisk::stats {

struct TwoByTwo {
  std::uint32_t true_positives = 0;
  std::uint32_t false_positives = 0;
  std::uint32_t false_negatives = 0;
  std::uint32_t true_negatives = 0;

  bool operator==(const TwoByTwo&) const = default;
};

/// Each is empty when its denominator is 0: an infinite likelihood ratio is one of those.
struct DiagnosticAccuracy {
  // Proportions, with Clopper-Pearson intervals.
  std::optional<Estimate> sensitivity;
  std::optional<Estimate> specificity;
  std::optional<Estimate> accuracy;
  std::optional<Estimate> prevalence;
  std::optional<Estimate> positive_predictive_value;
  std::optional<Estimate> negative_predictive_value;

  // LR = (a / m) / (b / n), when a of m events and b of n non-events have the result. The interval
  // is Wald's on log LR, with variance 1/a - 1/m + 1/b - 1/n. A ratio of 0 has none; nothing is
  // added to an empty cell.
  std::optional<Estimate> positive_likelihood_ratio;
  std::optional<Estimate> negative_likelihood_ratio;
};

DiagnosticAccuracy diagnostic_accuracy(const TwoByTwo& table);

/// The probability of the event after a result: its odds are the pre-test odds times the result's
/// likelihood ratio. The interval is the ratio's, with the pre-test probability taken as known;
/// that must lie strictly between 0 and 1.
Estimate post_test_probability(double pre_test, const Estimate& likelihood_ratio);

}  // namespace gynrisk::stats
