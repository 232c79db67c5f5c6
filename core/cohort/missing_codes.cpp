#include "cohort/missing_codes.hpp"

#include <algorithm>
#include <cmath>

#include "findings/written_number.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

/// The values of a column that cannot be codes.
struct Ordinary {
  double lowest = HUGE_VAL;
  double highest = -HUGE_VAL;
  std::size_t distinct = 0;
  std::size_t rows = 0;

  void add(double value, std::size_t count) {
    if (std::isnan(value)) return;
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
    ++distinct;
    rows += count;
  }
  [[nodiscard]] double range() const { return highest - lowest; }
};

/// Whether a code is certain; nothing if it is an ordinary value in this column.
std::optional<bool> judge_code(double code, double factor, std::size_t rows,
                               const Ordinary& others) {
  const double value = code * factor;
  if (code == -1)
    return others.lowest > 0 && others.distinct > 2 ? std::optional(true) : std::nullopt;
  if (code < 0) {
    const bool apart = others.lowest >= 0 || (code < -9 && others.lowest - value > others.range());
    return apart ? std::optional(true) : std::nullopt;
  }
  if (code == 9) {
    const bool beside_answers = others.distinct == 2 && others.range() == 1 && others.highest <= 2;
    return beside_answers ? std::optional(true) : std::nullopt;
  }
  if (value <= others.highest) return std::nullopt;
  if (value - others.highest > others.range() && others.rows >= 10)
    return rows > 1 || (code < 10'000 && value >= 5 * others.highest);
  if (value >= 5 * others.highest || (rows >= 3 && code >= 999)) return value >= 5 * others.highest;
  return std::nullopt;
}

}  // namespace

std::optional<double> as_missing_code(std::string_view text) {
  auto digits = text;
  const bool negative = text::consume(digits, "-") || text::consume(digits, "−");
  // Nearly every number ends here.
  if (digits.empty() || digits.size() > 12 ||
      (digits[0] < '7' && !(negative && digits[0] == '1')) ||
      (digits.size() > 1 && text::is_digit(digits[1]) && digits[1] < '7'))
    return std::nullopt;
  const auto point = std::min(digits.find_first_of(".,"), digits.size());
  const auto decimals = digits.substr(std::min(point + 1, digits.size()));
  digits = digits.substr(0, point);
  if (digits.empty()) return std::nullopt;
  const auto only = [](std::string_view run, char digit) {
    return run.find_first_not_of(digit) == std::string_view::npos;
  };
  const bool nines = only(digits.substr(0, digits.size() - 1), '9');
  const bool usual =
      digits.size() == 1
          ? digits == "9" || negative
          : (nines && (digits.back() == '9' || digits.size() > 2 || negative) &&
             digits.back() >= '7') ||
                (digits[0] != '1' && only(digits, digits[0]) && (digits.size() > 2 || negative));
  const bool whole_or_nines =
      only(decimals, '0') || (digits.size() > 1 && only(digits, '9') && only(decimals, '9'));
  if (!usual || !whole_or_nines) return std::nullopt;
  const auto number = findings::read_written_number(text);
  return number && number->unit.empty() ? std::optional(number->value) : std::nullopt;
}

std::vector<MissingCode> find_missing_codes(const Levels& levels, std::span<const double> values,
                                            double factor) {
  std::vector<std::pair<std::size_t, double>> suspects;
  Ordinary others;
  for (std::size_t level = 0; level < values.size(); ++level) {
    if (const auto code = as_missing_code(levels.cells[level].text)) {
      suspects.emplace_back(level, *code);
    } else {
      others.add(values[level], levels.counts[level]);
    }
  }
  if (others.rows < 3) return {};
  // From the nearest outwards, so that a real 99 is among the values from which 999 stands apart.
  std::ranges::sort(suspects, {}, [](const auto& suspect) { return std::abs(suspect.second); });
  std::vector<MissingCode> codes;
  for (const auto& [level, code] : suspects) {
    if (const auto certain = judge_code(code, factor, levels.counts[level], others)) {
      codes.push_back({level, *certain});
    } else {
      others.add(values[level], levels.counts[level]);
    }
  }
  return codes;
}

}  // namespace gynrisk::cohort
