#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "expression/program.hpp"
#include "findings/finding.hpp"
#include "findings/problem.hpp"

namespace gynrisk::findings {

/// Significant digits for displaying a limit such as `>5000`: few enough to hide the tiny offset
/// with which it was read.
inline constexpr int limit_digits = 10;

/// What is known about how a value was written, from a form's toggle or a table's column.
struct Notation {
  /// The unit of a number that names none; by default the finding's first.
  std::string_view unit;
  /// The decimal mark, which disambiguates `1,250`; 0 if it is not known.
  char decimal_mark = 0;
};

struct Reading {
  /// Missing where the text is blank, or the problem is an error.
  double value = expression::missing;
  std::optional<Problem> problem;
  /// Where only a limit was given, the side on which the true value lies: 1 above, -1 below.
  int side = 0;
};

/// Blank, NA, N/A, -, ., ? and spreadsheet errors.
bool means_missing(std::string_view text);

/// "Not done", "ND", "unknown" and the like: missing, unless a finding has such an option.
bool says_not_recorded(std::string_view text);

/// The one reader of typed values, for forms, cells and arguments alike.
///
/// `>5000` is read at its limit, on the side that it names: the next double, or for a count the
/// next whole number. The difference shows in no result, but `>8` is over a threshold of 8.
/// `4+` is `≥4`, and of the diameters in `64x51x38` the largest is read.
Reading read_value(const Finding& finding, std::string_view text, Notation notation = {});

/// The same for a value that is already a number.
Reading read_value(const Finding& finding, double number, Notation notation = {});

/// `62×48×40 mm`, in the finding's first unit; empty unless the text holds several diameters.
std::string describe_diameters(const Finding& finding, std::string_view text, Notation notation);

}  // namespace gynrisk::findings
