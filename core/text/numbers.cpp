#include "text/numbers.hpp"

#ifndef __OPTIMIZE_SIZE__
#include <fast_float/fast_float.h>
#endif

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <vector>

#include "text/strings.hpp"
#include "threshold.hpp"

namespace gynrisk::text {
namespace {

constexpr int most_decimals = 14;

double digits_of(double value, int decimals) {
  return std::round(round_for_threshold(value * powers_of_ten[decimals]));
}

}  // namespace

double consume_number(std::string_view& text) {
  double value = 0;
  std::size_t length = 0;
  if (!text.empty() && (is_digit(text.front()) || text.front() == '.')) {
    // Both parsers give the nearest double. fast_float is far quicker, and strtod 15 kB smaller.
#ifdef __OPTIMIZE_SIZE__
    const std::string digits(text.substr(0, text.find_first_not_of("0123456789.eE+-")));
    char* end = nullptr;
    value = std::strtod(digits.c_str(), &end);
    length = end - digits.c_str();
#else
    length =
        fast_float::from_chars(text.data(), text.data() + text.size(), value).ptr - text.data();
#endif
  }
  if (length == 0 || std::isinf(value)) return std::numeric_limits<double>::quiet_NaN();
  text.remove_prefix(length);
  return value;
}

std::string fixed(double value, int decimals) {
  if (!std::isfinite(value)) return "undefined";
  const double scaled = digits_of(value, decimals);
  if (std::abs(scaled) >= 1e18) {
    int exponent = 0;
    for (; std::abs(value) >= 10; ++exponent) value /= 10;
    return concat({plain(value, 6), "e", fixed(exponent, 0)});
  }
  std::string reversed;
  auto rest = static_cast<std::uint64_t>(std::abs(scaled));
  for (int place = 0; rest > 0 || place <= decimals; ++place, rest /= 10) {
    if (place == decimals && place > 0) reversed += '.';
    reversed += static_cast<char>('0' + rest % 10);
  }
  if (scaled < 0) reversed += '-';
  return {reversed.rbegin(), reversed.rend()};
}

std::string plain(double value, int digits) {
  int decimals = 0;
  while (decimals < most_decimals &&
         std::abs(value) * powers_of_ten[decimals] < powers_of_ten[digits - 1]) {
    ++decimals;
  }
  auto text = fixed(value, decimals);
  for (; decimals > 0 && text.ends_with('0'); --decimals) text.pop_back();
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string beside(double value, int decimals, std::span<const double> thresholds) {
  const double exact = round_for_threshold(value);
  const auto misleads = [&](double threshold) {
    const double edge = round_for_threshold(threshold);
    return (digits_of(value, decimals) / powers_of_ten[decimals] <=> edge) != (exact <=> edge);
  };
  while (decimals < most_decimals && std::ranges::any_of(thresholds, misleads)) ++decimals;
  return fixed(value, decimals);
}

std::string percent(double probability, std::span<const double> thresholds) {
  std::vector<double> edges{0, 100};
  double lowest = 0.1;
  double highest = 99.9;
  for (const double threshold : thresholds) {
    const double edge = edges.emplace_back(100 * threshold);
    if (edge > 0) lowest = std::min(lowest, edge);
    if (edge < 100) highest = std::max(highest, edge);
  }
  const double value = round_for_threshold(100 * probability);
  if (value < lowest) return concat({"<", plain(lowest), "%"});
  if (value > highest) return concat({">", plain(highest), "%"});
  return beside(value, 1, edges) + "%";
}

}  // namespace gynrisk::text
