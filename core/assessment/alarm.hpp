#pragma once

#include <optional>

#include "assessment/pathway.hpp"
#include "scoring/possibilities.hpp"
#include "scoring/result.hpp"

// What a question's safeguards do to a single model's result.
namespace gynrisk::assessment {

/// A safeguard that calls for a review or more.
struct Alarm {
  const Rule* rule;
  /// False where it depends on a value that is known only by its limit.
  bool certain;
};

/// The most serious alarm in a row of the safeguards' `scores`. `beyond` is null unless some value
/// is known only by its limit.
std::optional<Alarm> alarm_in(const Pathway& safeguards, const scoring::Scores& scores,
                              std::size_t row, scoring::Possibilities* beyond);

/// The most serious alarm for one patient, with its wording.
std::optional<scoring::Safeguard> safeguard_for(const Pathway& safeguards,
                                                const findings::Examination& examination);

/// Applies a safeguard to a result, which keeps its numbers and category. A result milder than the
/// safeguard loses its advice and its reassuring notes.
void outrank(const std::optional<scoring::Safeguard>& safeguard, scoring::Result& result);

}  // namespace gynrisk::assessment
