#pragma once

#include <cstdint>
#include <vector>

#include "cohort/columns/choices.hpp"
#include "cohort/columns/columns.hpp"

namespace gynrisk::cohort {

enum class Outcome : std::uint8_t { non_event, event, unknown };

/// Rows, counted by outcome.
struct Tally {
  std::uint32_t non_events = 0;
  std::uint32_t events = 0;
  std::uint32_t unknown = 0;

  void add(Outcome outcome) {
    if (outcome == Outcome::unknown) {
      ++unknown;
    } else {
      ++(outcome == Outcome::event ? events : non_events);
    }
  }
  [[nodiscard]] std::uint32_t rows() const { return non_events + events + unknown; }
};

/// What each of an outcome's values counts as; nothing where the user must say.
///
/// The user's lists come first. A value that says the outcome is not known, such as "UNK",
/// "awaiting histology" or 999, is unknown. The rest are no event, unless the user has listed
/// those, or has named no event yet, or the value is in doubt: "?benign", or a word among 0 and 1.
std::vector<std::optional<Outcome>> meanings_of(const Groups& values, const Choices& choices);

}  // namespace gynrisk::cohort
