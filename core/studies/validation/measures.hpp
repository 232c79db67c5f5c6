#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "studies/validation/evaluation.hpp"

namespace gynrisk::validation {

inline constexpr auto measure_names = std::to_array<std::string_view>(
    {"sensitivity", "specificity", "accuracy", "ppv", "npv", "lr_positive", "lr_negative",
     "post_test_positive", "post_test_negative"});

/// What a study can tell from a 2 x 2 table.
struct Measures {
  /// The true and false positives, and the false and true negatives: the means over the tables.
  std::array<double, 4> counts;
  /// In the order of `measure_names`.
  std::array<std::optional<stats::Estimate>, measure_names.size()> estimates;
  std::optional<double> pre_test;
};

/// From one table, or from each completed table's. Where those differ, proportions are pooled on
/// the logit and ratios on the logarithm; otherwise the intervals are exact.
Measures measures_of(const ValidationOptions& plan, std::span<const stats::TwoByTwo> tables);

}  // namespace gynrisk::validation
