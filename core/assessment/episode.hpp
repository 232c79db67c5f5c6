#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assessment/conclusion_wording.hpp"

// A pregnancy of unknown location, visit by visit. A visit has an `hcg`, its `time` and that day's
// `red_flags`. The first two samples and the last visit's red flags may be among the findings
// instead, as `hcg_0h`, `hcg_48h` and so on.
namespace gynrisk::assessment {

inline constexpr std::size_t most_visits = 100;

struct Visit {
  Field hcg;
  Field time;
  /// Since the sample before.
  std::optional<double> hours;
  std::string change;
  /// The conclusion as it stood then, before any outcome.
  std::optional<Action> action;
  ConclusionWording wording;
  /// Whether it is an earlier visit whose red flags were not recorded, and are taken as absent.
  bool by_samples_alone = false;
};

/// The case's findings, with those that follow from its visits.
std::vector<findings::Entry> entries_of_episode(const Case& given);

/// Takes out of the sheet what the visits show instead. The models speak of the first two samples,
/// so they give no result once there is a third, or an outcome.
void leave_to_episode(Sheet& sheet, const Question& question);

/// There are always at least two, since the form has a place for each.
std::vector<Visit> visits_of(const Question& question, const Case& given);

/// When another sample may be taken, 48 hours after the last; nothing if that has no time.
std::optional<double> next_sample(std::span<const Visit> visits);

}  // namespace gynrisk::assessment
