#include "findings/written_number.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <string>

#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::findings {
namespace {

using text::consume;
using text::is_digit;

/// Like `consume` for one character, but cheaper, since it runs for every number that is read.
bool skip(std::string_view& text, char character) {
  if (!text.starts_with(character)) return false;
  text.remove_prefix(1);
  return true;
}

std::string_view consume_digits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  text.remove_prefix(digits.size());
  return digits;
}

/// Removes a separator that precedes a digit, and returns it. Separators that can only group
/// thousands (apostrophes and spaces) are returned as a space.
char consume_mark(std::string_view& text) {
  if (text.empty()) return 0;
  auto rest = text;
  char mark = ' ';
  if (rest.starts_with('.') || rest.starts_with(',')) {
    mark = rest[0];
    rest.remove_prefix(1);
  } else if (!consume(rest, "'") && !consume(rest, "’")) {
    rest.remove_prefix(text::leading_space(rest));
  }
  if (rest.size() == text.size() || rest.empty() || !is_digit(rest[0])) return 0;
  text = rest;
  return mark;
}

std::string_view consume_exponent(std::string_view& text) {
  auto rest = text;
  if (!skip(rest, 'e') && !skip(rest, 'E')) return {};
  if (!skip(rest, '-')) skip(rest, '+');
  if (consume_digits(rest).empty()) return {};
  const auto exponent = text.substr(0, text.size() - rest.size());
  text = rest;
  return exponent;
}

Limit consume_limit(std::string_view& text) {
  if (consume(text, ">=") || consume(text, "≥")) return {1};
  if (consume(text, "<=") || consume(text, "≤")) return {-1};
  if (consume(text, ">")) return {1, true};
  return consume(text, "<") ? Limit{-1, true} : Limit{};
}

double value_of(std::string_view digits) { return text::consume_number(digits); }

/// Removes the first byte and returns it; or a full-width character, and returns its ASCII form.
char consume_narrowed(std::string_view& text) {
  if (consume(text, "\u3000")) return ' ';
  // U+FF01 to U+FF5E are ! to ~.
  const bool wide = text.size() >= 3 && text[0] == '\xEF' && (text[1] & 0xFE) == 0xBC;
  const int code = wide ? 0x20 + ((text[1] & 1) << 6) + (text[2] & 0x3F) : 0;
  const bool narrows = code > ' ' && code <= '~';
  const char first = narrows ? static_cast<char>(code) : text[0];
  text.remove_prefix(narrows ? 3 : 1);
  return first;
}

/// The digits alone, with a point for the decimal mark.
std::string bare_digits(std::string_view written, char decimal_mark) {
  std::string digits;
  for (const char c : written) {
    if (is_digit(c) || c == decimal_mark) digits += is_digit(c) ? c : '.';
  }
  return digits;
}

std::optional<WrittenNumber> read_narrow_number(std::string_view text) {
  WrittenNumber number{};
  double sign = 1;
  if (text.empty() || !is_digit(text[0])) {
    number.limit = consume_limit(text);
    text = text::trimmed(text);
    sign = skip(text, '-') || consume(text, "−") ? -1 : 1;
    if (sign > 0) skip(text, '+');
  }

  // Groups of three after one and the same mark, then at most one other mark, the decimal one.
  const auto start = text;
  const auto first = consume_digits(text);
  const bool may_group = !first.empty() && first.size() <= 3 && first[0] != '0';
  char group_mark = 0;
  int groups = 0;
  while (const char mark = consume_mark(text)) {
    const auto run = consume_digits(text);
    if (number.decimal_mark != 0) return std::nullopt;
    if (may_group && run.size() == 3 && (groups == 0 || mark == group_mark)) {
      group_mark = mark;
      ++groups;
    } else if (mark == ' ' || mark == group_mark) {
      return std::nullopt;
    } else {
      number.decimal_mark = mark;
    }
  }
  const auto written = start.substr(0, start.size() - text.size());
  if (number.decimal_mark == 0 && !skip(text, '.')) skip(text, ',');
  const auto exponent = consume_exponent(text);

  if (groups == 1 && group_mark != ' ' && number.decimal_mark == 0) {
    if (exponent.empty()) number.grouped = sign * value_of(bare_digits(written, 0));
    number.decimal_mark = group_mark;
    groups = 0;
  }
  const bool is_bare = groups == 0 && number.decimal_mark != ',' && exponent.empty();
  number.value = sign * (is_bare ? value_of(written)
                                 : value_of(bare_digits(written, number.decimal_mark) += exponent));
  if (!text.empty()) number.unit = text::trimmed(text);
  if (std::isnan(number.value)) return std::nullopt;
  return number;
}

}  // namespace

double Limit::nearest(double limit) const {
  return strict ? std::nextafter(limit, side * HUGE_VAL) : limit;
}

std::string narrowed(std::string_view text) {
  std::string narrow;
  while (!text.empty()) narrow += consume_narrowed(text);
  return narrow;
}

std::optional<WrittenNumber> read_written_number(std::string_view text) {
  auto number = read_narrow_number(text);
  const auto starts_wide = [](char c) { return c == '\xEF' || c == '\xE3'; };
  if (std::ranges::none_of(number ? number->unit : text, starts_wide)) return number;
  const auto narrow = narrowed(text);
  number = read_narrow_number(text::trimmed(narrow));
  if (!number) return number;
  // The unit must be a view of something that outlives this call.
  if (number->unit.empty() || number->unit == "%") {
    number->unit = number->unit.empty() ? "" : "%";
  } else {
    for (auto before = number->unit.data() - narrow.data(); before > 0; --before)
      consume_narrowed(text);
    number->unit = text::trimmed(text);
  }
  return number;
}

std::optional<double> read_written_time(std::string_view written) {
  const auto narrow = narrowed(written);
  std::string_view text = narrow;
  bool sound = true;
  const auto part = [&](std::size_t length, double highest) {
    const auto digits = consume_digits(text);
    const double value = value_of(digits);
    sound = sound && digits.size() == length && value <= highest;
    return sound ? static_cast<int>(value) : 0;
  };
  const auto after = [&](bool separator, double highest) {
    sound = sound && separator;
    return part(2, highest);
  };
  const std::chrono::year year(part(4, 9999));
  const auto month = year / after(consume(text, "-"), 12);
  const auto date = month / after(consume(text, "-"), 31);
  int seconds = 3600 * after(consume(text, "T") || consume(text, " "), 23);
  seconds += 60 * after(consume(text, ":"), 59);
  if (consume(text, ":")) seconds += part(2, 59);
  if (consume(text, ".")) consume_digits(text);
  if (const bool east = consume(text, "+"); east || consume(text, "-")) {
    int offset = 3600 * part(2, 14);
    offset += 60 * after(consume(text, ":"), 59);
    seconds += east ? -offset : offset;
  } else {
    consume(text, "Z");
  }
  if (!sound || !text.empty() || !date.ok()) return std::nullopt;
  const auto days = std::chrono::sys_days(date).time_since_epoch().count();
  return 86'400.0 * static_cast<double>(days) + seconds;
}

double past_its_limit(double number, std::string_view text) {
  const auto written = read_written_number(text::trimmed(text));
  return written ? written->limit.nearest(number) : number;
}

}  // namespace gynrisk::findings
