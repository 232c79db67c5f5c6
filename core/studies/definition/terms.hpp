#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "text/document.hpp"
#include "text/json.hpp"

// The terms and new findings of a definition. core/api/schemas/options/define.json gives each
// member's meaning. Numbers are held as they were typed.
namespace gynrisk::definition {

enum class Scale : std::uint8_t { coefficient, odds_ratio, points };

struct Factor {
  std::string finding;
  std::string formula;
  std::string unit;

  std::string comparison;
  std::string value;
  std::string upper;
  bool upper_included = false;

  std::string cap;
  std::string plus;
  std::string transform;
  std::string centre;
  std::string per;
  std::string power;

  /// Whether anything is done to the value that only a number allows.
  [[nodiscard]] bool needs_number() const;
};

struct Term {
  std::string label;
  bool intercept = false;
  std::optional<Scale> scale;
  std::vector<std::string> values;
  std::vector<Factor> factors;
};

struct OwnFinding {
  std::string key;
  std::string label;
  std::string type;
  std::string unit;
  std::vector<std::string> options;
  std::string lowest;
  std::string highest;
  bool of_mass = false;
};

/// The text, trimmed; empty if there is none.
std::string typed_at(const text::JsonCursor& place);

std::optional<Scale> read_scale(const text::JsonCursor& place);
Factor read_factor(const text::JsonCursor& place);
Term read_term(const text::JsonCursor& place);
std::vector<OwnFinding> read_own_findings(const text::JsonCursor& list);

text::Json json_of(std::optional<Scale> scale);
text::Json json_of(const Term& term);
text::Json json_of(const OwnFinding& finding);

}  // namespace gynrisk::definition
