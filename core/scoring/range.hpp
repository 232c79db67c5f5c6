#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "findings/examination.hpp"
#include "scoring/model.hpp"
#include "scoring/scores.hpp"

namespace gynrisk::scoring {

/// Everything that a result can still turn out to be.
struct Range {
  /// The least and the greatest measure, unless some outcome has none.
  std::optional<std::pair<double, double>> measure;
  std::vector<const Band*> bands;
  /// The advice to which every answer leads, if there is one.
  const Advice* advice = nullptr;
  /// The finding that leaves the least spread, on average over its answers.
  std::optional<std::size_t> narrowest;

  bool operator==(const Range&) const = default;
};

/// One value for each way in which a finding can matter: its options, or, where it is only ever
/// compared with constants, each of those and its neighbours. Empty if there is no such list.
std::vector<double> answers_to(const Model& model, std::size_t position);

inline constexpr std::size_t most_range_cases = 20'000;

/// Tries every answer to the `wanted` findings that contradicts nothing, following only the
/// questions on which the result still depends. Nothing if a measurement enters the arithmetic, if
/// some answer puts the patient outside the population, or in a band below `least`; or beyond
/// `most_range_cases`.
std::optional<Range> range_of(const Model& model, const findings::Examination& examination,
                              const Scores& actual, const FindingSet& wanted, Level least);

}  // namespace gynrisk::scoring
