#include "cohort/columns/missing_codes.hpp"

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

enum class Verdict : std::uint8_t { value, possible_code, code };

Verdict judge_negative(double code, double value, const Ordinary& others) {
  const bool apart =
      code == -1 ? others.lowest > 0 && others.distinct > 2
                 : others.lowest >= 0 || (code < -9 && others.lowest - value > others.range());
  return apart ? Verdict::code : Verdict::value;
}

Verdict judge_positive(double code, double value, std::size_t rows, const Ordinary& others) {
  if (code == 9) {
    const bool beside_answers = others.distinct == 2 && others.range() == 1 && others.highest <= 2;
    return beside_answers ? Verdict::code : Verdict::value;
  }
  if (value <= others.highest) return Verdict::value;
  const bool wide_gap = value - others.highest > others.range();
  if (rows > 1 ? wide_gap || value >= 1.5 * others.highest
               : code < 10'000 && value >= 5 * others.highest)
    return rows > 1 && others.rows < 10 && value < 5 * others.highest ? Verdict::possible_code
                                                                      : Verdict::code;
  return code > 100 || wide_gap ? Verdict::possible_code : Verdict::value;
}

Verdict judge_code(double code, double factor, std::size_t rows, const Ordinary& others) {
  const auto verdict = code < 0 ? judge_negative(code, code * factor, others)
                                : judge_positive(code, code * factor, rows, others);
  // Among the other values, but far more common than they are.
  const bool heaped =
      (code <= -99 || code >= 999) && rows >= 3 && rows * others.distinct > 3 * others.rows;
  return verdict == Verdict::value && heaped ? Verdict::possible_code : verdict;
}

}  // namespace

std::optional<double> as_missing_code(std::string_view text) {
  // Most numbers start with a digit that no code does.
  if (!text.empty() && text[0] >= '0' && text[0] < '7') return std::nullopt;
  auto digits = text;
  const bool negative = text::consume(digits, "-") || text::consume(digits, "−");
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
    const auto verdict = judge_code(code, factor, levels.counts[level], others);
    if (verdict != Verdict::value) codes.push_back({level, verdict == Verdict::code});
    if (verdict == Verdict::value) others.add(values[level], levels.counts[level]);
  }
  return codes;
}

}  // namespace gynrisk::cohort
