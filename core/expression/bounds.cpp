#include "expression/bounds.hpp"

#include <algorithm>

#include "expression/evaluation.hpp"

namespace gynrisk::expression {
namespace {

constexpr Bounds anything{-HUGE_VAL, HUGE_VAL, true};

Bounds joined(const Bounds& a, const Bounds& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high), a.may_be_missing || b.may_be_missing};
}

Bounds truth(bool may_be_no, bool may_be_yes, bool may_be_missing) {
  if (!may_be_no && !may_be_yes) return Bounds::exactly(missing);
  return {may_be_no ? 0.0 : 1.0, may_be_yes ? 1.0 : 0.0, may_be_missing};
}

/// The bounds of a logical operation. `decisive` is the operand value that settles it: 0 for
/// `both`, 1 for `either`.
Bounds logical(const Bounds& a, const Bounds& b, double decisive) {
  const bool decided = a.contains(decisive) || b.contains(decisive);
  const bool opposite = a.contains(1 - decisive) && b.contains(1 - decisive);
  const bool may_be_missing =
      (a.may_be_missing && !b.is(decisive)) || (b.may_be_missing && !a.is(decisive));
  return decisive == 1 ? truth(opposite, decided, may_be_missing)
                       : truth(decided, opposite, may_be_missing);
}

Bounds chosen(const Bounds& condition, const Bounds& yes, const Bounds& no) {
  Bounds all;
  if (condition.contains(1)) all = yes;
  if (condition.contains(0)) all = joined(all, no);
  if (!condition.may_be_missing) return all;
  // Without its condition it has a value only where the branches agree.
  const Bounds common{std::max(yes.low, no.low), std::min(yes.high, no.high),
                      !yes.is_known() || !no.is(yes.low)};
  return joined(all, common.has_numbers() ? common : Bounds::exactly(missing));
}

/// The bounds of an operation that is monotonic in each operand, so that its extremes lie at the
/// corners. Rounding is monotonic too, so these also bound the floating-point results.
Bounds from_corners(Op op, const Bounds& a, const Bounds& b) {
  Bounds all;
  for (const double x : {a.low, a.high}) {
    for (const double y : {b.low, b.high}) {
      const double value = value_of(op, x, y);
      if (is_missing(value)) return anything;
      all = joined(all, {value, value});
      if (op < Op::add || b.low == b.high) break;
    }
  }
  return all;
}

/// The bounds of an operation whose operands are not missing.
Bounds numeric(Op op, const Bounds& a, const Bounds& b) {
  if (op == Op::equal) {
    const bool same = a.low == a.high && b.low == b.high && a.low == b.low;
    return truth(!same, a.low <= b.high && b.low <= a.high, false);
  }
  if (op == Op::divide && b.contains(0)) return anything;
  return from_corners(op, a, b);
}

}  // namespace

Bounds bounds_of(Op op, const Bounds& first, const Bounds& second, const Bounds& third) {
  switch (op) {
    case Op::recorded:
      return truth(first.may_be_missing, first.has_numbers(), false);
    case Op::both:
      return logical(first, second, 0);
    case Op::either:
      return logical(first, second, 1);
    case Op::coalesce:
      return first.may_be_missing ? joined({first.low, first.high}, second) : first;
    case Op::choose:
      return chosen(first, second, third);
    default:
      break;
  }
  const Bounds& other = op < Op::add ? first : second;
  if (!first.has_numbers() || !other.has_numbers()) return Bounds::exactly(missing);
  Bounds result = first.low == first.high && other.low == other.high
                      ? Bounds::exactly(value_of(op, first.low, other.low))
                      : numeric(op, first, other);
  result.may_be_missing = result.may_be_missing || first.may_be_missing || other.may_be_missing;
  return result;
}

}  // namespace gynrisk::expression
