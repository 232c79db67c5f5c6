#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "text/document.hpp"

namespace gynrisk::findings {

/// Every value is a double: 0 or 1, an option's position, the number in the first of its units, or
/// seconds since 1970.
enum class Kind : std::uint8_t { number, integer, boolean, choice, time };

struct Option {
  std::string id;
  std::string label;
  double value;
};

struct Unit {
  /// The first is the one shown.
  std::vector<std::string> spellings;
  /// One of this unit, in the finding's first unit.
  double factor = 1;
};

/// The unit that every finding in per cent also has: 0.5 is 50%.
inline constexpr std::string_view fraction_unit = "fraction";

struct Limits {
  double lowest = -std::numeric_limits<double>::max();
  double highest = std::numeric_limits<double>::max();
  bool lowest_excluded = false;

  [[nodiscard]] bool contain(double value) const {
    return (lowest_excluded ? value > lowest : value >= lowest) && value <= highest;
  }
};

struct Finding {
  std::string id;
  std::string label;
  Kind kind = Kind::number;
  /// Every value that it can take; none for a measurement.
  std::vector<Option> options;
  std::vector<std::string> option_ids;
  std::vector<Unit> units;
  /// A value outside `possible` is refused; one outside `usual` gets a warning.
  Limits possible;
  Limits usual;
  /// A larger count is read as this.
  double cap = std::numeric_limits<double>::max();
  /// The resolution at which it is measured.
  double step = 1;
  /// What an explanation compares it with.
  double reference = 0;
  /// Whether it is the largest of up to three diameters, which may all be written.
  bool diameters = false;
  /// Whether each of a woman's masses has its own.
  bool of_mass = false;
  /// Whether it is a setting of the hospital unit, and so the same for every patient.
  bool of_unit = false;
  /// Whether it can be worked out from others.
  bool derived = false;

  /// The radiomic feature that gives its value, if one does.
  std::string feature;
  /// Another name under which one model takes a built-in finding, and the unit of bare numbers
  /// under that name.
  std::string alias;
  std::string alias_unit;

  /// "Yes", "Unilocular", "42 U/mL".
  [[nodiscard]] std::string describe(double value, int digits = 12) const;
  /// "from 0 to 130 years", "above 0 mm".
  [[nodiscard]] std::string describe(const Limits& limits) const;
};

Limits read_limits(const text::JsonCursor& place);

/// Reads the part of a declaration that does not refer to other findings.
Finding read_finding(const text::JsonCursor& declaration);

}  // namespace gynrisk::findings
