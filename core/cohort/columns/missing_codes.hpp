#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "cohort/table/table.hpp"

// Numbers that stand for "missing", such as -99 and 999.
namespace gynrisk::cohort {

/// The number, if it is commonly used for "missing": -1, -9, 9, or the like of 99, -888, 9998 and
/// 99.9.
std::optional<double> as_missing_code(std::string_view text);

struct MissingCode {
  /// A position in the column's distinct cells.
  std::size_t level;
  /// It lies too far from the other values to be one of them. Otherwise it only may be a code.
  bool certain;
};

/// `values` has one for each distinct cell, and `factor` takes a written number to their unit.
///
/// A negative code is certain among values that are never negative. A positive one is certain if it
/// is repeated and well above the rest. One that occurs once may be a real outlier, and is certain
/// only if it has under five digits and is five times the next value.
std::vector<MissingCode> find_missing_codes(const Levels& levels, std::span<const double> values,
                                            double factor = 1);

}  // namespace gynrisk::cohort
