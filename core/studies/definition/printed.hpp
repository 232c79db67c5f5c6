#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

// Numbers and words as journals print them.
namespace gynrisk::definition {

struct Printed {
  double value;
  /// The number alone, with a point and a plain minus, and as many digits as it had.
  std::string text;
  /// One unit of its last digit.
  double step;
  bool percent;
  /// `1,250` may also be 1250. A point is always the decimal mark.
  bool may_group;
};

/// Reads `−0,35*`, `2·3 (1·2–4·5)`, `1.2 × 10⁻³` or `3 points`. A limit or a range is no number.
std::optional<Printed> read_printed(std::string_view cell);

/// The same for something that the user typed, which `what` names. Throws Error.
Printed require_printed(std::string_view typed, std::string_view what);

/// The same for a risk, in per cent. A bare number under 1 is refused, since it could be a
/// fraction.
Printed require_percent(std::string_view typed, std::string_view what);

/// With plain dashes, spaces, comparisons and subscripts, and trimmed.
std::string tidied(std::string_view text);

/// Without the marks of footnotes at its end.
std::string_view without_footnotes(std::string_view text);

bool starts_as_footnote(std::string_view line);

/// Whether its letters and digits, as small words with single spaces, are one of these.
bool says(std::string_view text, std::initializer_list<std::string_view> phrases);

/// `Ref.`, `1.00 (reference)` and the like.
bool marks_reference(std::string_view cell);

/// Refuses a part of a definition. The cause is a sentence for the user.
[[noreturn]] void refuse(std::initializer_list<std::string_view> cause);

}  // namespace gynrisk::definition
