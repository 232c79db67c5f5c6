#include "stats/guards.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstdio>
#include <string>

#include "error.hpp"

namespace gynrisk::stats {

void refuse(std::string_view field, double value, std::string_view rule) {
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.15g", value);
  throw Error("invalid_argument",
              std::string(field) + " is " + digits.data() + ", but must be " + std::string(rule));
}

void require_finite(std::string_view field, Values values) {
  // A loop without a branch becomes SIMD. The sum of the exponent and 1 carries only if it is full.
  std::uint64_t carries = 0;
  for (const double value : values)
    carries |= (std::bit_cast<std::uint64_t>(value) & 0x7ffULL << 52) + (1ULL << 52);
  if (carries >> 63 == 0) return;
  for (const double value : values) require(std::isfinite(value), field, value, "a finite number");
}

void require_probability(std::string_view field, double value) {
  require(value >= 0 && value <= 1, field, value, "from 0 to 1");
}

void require_length(std::string_view field, std::size_t length, std::size_t expected) {
  if (length == expected) return;
  refuse("the number of " + std::string(field), double(length), std::to_string(expected));
}

void require_column(std::string_view field, Values values, std::size_t rows) {
  if (values.size() != rows) require_length("values of " + std::string(field), values.size(), rows);
  require_finite(field, values);
}

bool is_constant(double lowest, double highest) {
  return highest - lowest <= 1e-12 * std::fmax(std::abs(lowest), std::abs(highest));
}

void require_outcomes(Outcomes outcomes, std::size_t rows) {
  require_length("outcomes", outcomes.size(), rows);
  std::uint8_t bits = 0;
  for (const auto outcome : outcomes) bits |= outcome;
  if (bits <= 1) return;
  for (const auto outcome : outcomes) require(outcome <= 1, "an outcome", outcome, "0 or 1");
}

void require_risks(Values risks, Outcomes outcomes) {
  require(!risks.empty(), "the number of risks", 0, "at least 1");
  for (const double risk : risks) require_probability("a risk", risk);
  require_outcomes(outcomes, risks.size());
}

}  // namespace gynrisk::stats
