#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gynrisk::findings {

/// What is known where a text gives only a limit: `>5000`, `≤2`.
struct Limit {
  /// Where the true value lies: 1 above, -1 below, and 0 where the number is no limit.
  int side = 0;
  /// Whether it cannot be the limit itself.
  bool strict = false;

  explicit operator bool() const { return side != 0; }
  /// The double nearest to the limit that the true value can be.
  [[nodiscard]] double nearest(double limit) const;
};

/// A number as people write it: `35,5`, `1 250`, `>5000`, `6.5 cm`, `３５．５`.
struct WrittenNumber {
  double value;
  /// `1,250` and `1.250` have a second reading, in which the mark groups thousands.
  std::optional<double> grouped;
  /// The decimal mark that `value` rests on, or 0 if the text shows none.
  char decimal_mark = 0;
  Limit limit;
  /// Whatever follows the digits.
  std::string_view unit;
};

/// With the full-width digits, letters and signs of East Asian keyboards as their ASCII forms.
std::string narrowed(std::string_view text);

std::optional<WrittenNumber> read_written_number(std::string_view text);

/// An ISO 8601 date and time, to the minute or second, as seconds since 1970. Without an offset it
/// is read as UTC.
std::optional<double> read_written_time(std::string_view written);

/// A number that was read at the limit of `text`, moved just to the side named: `>500` is over 500.
double past_its_limit(double number, std::string_view text);

}  // namespace gynrisk::findings
