#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gynrisk::cohort {

/// Something about a table that only the user can settle, and without which there is no result.
struct Question {
  /// The comment beside each kind says what the value of an answer is.
  enum class Kind : std::uint8_t {
    unit,          // one of the finding's units
    count,         // the finding that the column stands for, or nothing
    risk,          // `fraction` or `%`
    outcome,       // `event`, `no_event` or `unknown`
    repeated_ids,  // `first`, `worst` or `all`
  };
  struct Answer {
    std::string value;
    std::string label;
    /// Whether this answer leaves the column as it is read now.
    bool as_written = false;
  };

  Kind kind;
  std::string column;
  std::string finding;
  std::string message;
  std::vector<Answer> answers;
  /// The values of the outcome that are in question.
  std::vector<std::string> values;
};

}  // namespace gynrisk::cohort
