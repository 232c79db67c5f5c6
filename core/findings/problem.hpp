#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gynrisk::findings {

enum class Severity : std::uint8_t {
  /// The value stands, but deserves a second look.
  warning,
  /// The patient is outside a model's population.
  exclusion,
  /// No model that uses the findings gives a number.
  error,
};

struct Problem {
  std::string code;
  Severity severity = Severity::error;
  std::vector<std::string> findings;
  std::string message;
  /// What the user may have meant, each written so that it can be read in one way only.
  std::vector<std::string> readings;

  bool operator==(const Problem&) const = default;
};

}  // namespace gynrisk::findings
