#pragma once

#include <cmath>

#include "expression/program.hpp"

// Interval arithmetic on the expression tree.
namespace gynrisk::expression {

/// Everything that a value can be: the numbers from `low` to `high`, and perhaps missing.
struct Bounds {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  bool may_be_missing = false;

  static Bounds exactly(double value) {
    return is_missing(value) ? Bounds{.may_be_missing = true} : Bounds{value, value};
  }

  [[nodiscard]] bool has_numbers() const { return low <= high; }
  [[nodiscard]] bool contains(double value) const { return low <= value && value <= high; }
  /// One number, and never missing.
  [[nodiscard]] bool is_known() const { return low == high && !may_be_missing; }
  /// One number, or only missing.
  [[nodiscard]] bool is_decided() const { return is_known() || !has_numbers(); }
  [[nodiscard]] bool is(double value) const { return is_known() && low == value; }
};

/// Bounds that hold whatever the operation gives for operands within theirs. They can be wider than
/// the truth where two operands rest on one input, and are exact where every operand is decided.
Bounds bounds_of(Op op, const Bounds& first, const Bounds& second, const Bounds& third);

}  // namespace gynrisk::expression
