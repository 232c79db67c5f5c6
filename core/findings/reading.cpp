#include "findings/reading.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "findings/written_number.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "threshold.hpp"

namespace gynrisk::findings {
namespace {

using text::concat;
using text::in_quotes;
using text::same_words;

Problem problem(const Finding& finding, const char* code, Severity severity,
                std::initializer_list<std::string_view> cause) {
  return {code, severity, {finding.id}, concat({finding.label, ": ", concat(cause)})};
}

Reading refusal(const Finding& finding, const char* code,
                std::initializer_list<std::string_view> cause) {
  return {.problem = problem(finding, code, Severity::error, cause)};
}

Reading not_an_option(const Finding& finding, std::string_view given) {
  return refusal(finding, "unknown_option",
                 {in_quotes(given), " is not ", text::listed(finding.option_ids, "or"), "."});
}

bool is_any(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](auto word) { return same_words(text, word); });
}

Reading read_option(const Finding& finding, std::string_view written) {
  const auto narrow = narrowed(written);
  const auto text = finding.kind == Kind::boolean ? text::trimmed(narrow) : written;
  if (finding.kind == Kind::boolean) {
    // A spreadsheet may write 1 as 1.00.
    const auto point = text.find_first_of(".,");
    const bool is_padded = point == 1 && text.find_first_not_of('0', 2) == std::string_view::npos;
    const auto word = is_padded && text::is_digit(text[0]) ? text.substr(0, 1) : text;
    if (is_any(word, {"1", "y", "true"})) return {1};
    if (is_any(word, {"0", "n", "false"})) return {0};
  }
  for (const auto name : {&Option::id, &Option::label}) {
    for (const auto& option : finding.options) {
      if (same_words(text, option.*name)) return {option.value};
    }
  }
  return not_an_option(finding, text);
}

/// The factor that converts the named unit to the finding's first unit; nothing if it has no such
/// unit.
std::optional<double> factor_of(const Finding& finding, std::string_view name) {
  if (name.empty()) return 1;
  for (const auto& unit : finding.units) {
    for (const auto& spelling : unit.spellings) {
      if (same_words(spelling, name)) return unit.factor;
    }
  }
  return std::nullopt;
}

double converted(double number, double factor) {
  return factor == 1 ? number : round_for_threshold(number * factor);
}

bool is_possible(const Finding& finding, double value) {
  return finding.possible.contain(value) &&
         (finding.kind != Kind::integer || value == std::floor(value));
}

/// Suggests the unit in which the same number would be an ordinary one.
void guess_unit(const Finding& finding, double number, Problem& problem) {
  for (const auto& unit : finding.units) {
    if (unit.spellings[0] == fraction_unit) continue;
    const double value = converted(number, unit.factor);
    if (!is_possible(finding, value) || !finding.usual.contain(value)) continue;
    problem.readings = {concat({text::plain(number), " ", unit.spellings[0]})};
    problem.message += concat({" Is it ", problem.readings[0], "?"});
    return;
  }
}

/// The nearest value on one side of a limit. A derivable finding is rounded to 12 digits before
/// comparison, so its offset must be large enough to survive that rounding.
double just_past(const Finding& finding, double value, Limit limit) {
  if (finding.kind == Kind::integer) return value + limit.side;
  return limit.nearest(value) + (finding.derived ? limit.side * 1e-11 * std::abs(value) : 0);
}

Reading checked(const Finding& finding, double number, double factor, Limit limit = {}) {
  double value = converted(number, factor);
  if (limit.strict) value = just_past(finding, value, limit);
  if (finding.kind == Kind::integer && value != std::floor(value)) {
    return refusal(finding, "not_whole", {text::plain(value), " is not a whole number."});
  }
  Reading reading{std::min(value, finding.cap)};
  if (!finding.options.empty() &&
      !std::ranges::contains(finding.options, reading.value, &Option::value)) {
    return not_an_option(finding, text::plain(value));
  }
  if (!finding.possible.contain(value)) {
    reading = refusal(finding, "impossible",
                      {finding.describe(value), " is not possible; it must be ",
                       finding.describe(finding.possible), "."});
  } else if (!finding.usual.contain(value)) {
    reading.problem =
        problem(finding, "unusual", Severity::warning, {finding.describe(value), " is unusual."});
  }
  if (reading.problem) guess_unit(finding, number, *reading.problem);
  return reading;
}

Reading unknown_unit(const Finding& finding, std::string_view given) {
  std::vector<std::string> names;
  names.reserve(finding.units.size());
  for (const auto& unit : finding.units) names.push_back(unit.spellings[0]);
  return refusal(finding, "unknown_unit",
                 {in_quotes(given), " is not ",
                  names.empty() ? "part of a number" : text::listed(names, "or"), "."});
}

/// `5+3` or `5w3d`, for a finding that is counted in days.
std::optional<double> weeks_and_days(const Finding& finding, const WrittenNumber& weeks) {
  auto rest = weeks.unit;
  if (finding.units.empty() || finding.units[0].spellings[0] != "days") return std::nullopt;
  if (!text::consume(rest, "+") && !text::consume(rest, "w")) return std::nullopt;
  const auto days = read_written_number(text::trimmed(rest));
  if (!days || days->value < 0 || days->value > 6 || !is_any(days->unit, {"", "d"}))
    return std::nullopt;
  return 7 * weeks.value + days->value;
}

/// Whether `4+` can only be "4 or more". On a scale, `2+` may be a grade; and `10+` is also written
/// for more than ten, which the models tell from ten.
bool is_open_ended(const Finding& finding, const WrittenNumber& written) {
  if (written.unit != "+" || written.limit) return false;
  if (!finding.options.empty()) return written.value >= finding.cap;
  return finding.kind == Kind::number || (finding.units.empty() && written.value != 10);
}

/// `1,250` where both 1.25 and 1250 are possible, with each written so that it has one reading.
Reading ambiguous_grouping(const Finding& finding, std::string_view text,
                           const WrittenNumber& written) {
  const auto decimal = text::plain(written.value);
  const auto grouped = text::plain(*written.grouped);
  Reading reading =
      refusal(finding, "ambiguous", {in_quotes(text), " could be ", decimal, " or ", grouped, "."});
  const auto limit = text.substr(0, text.find_first_of("-+0123456789"));
  const std::string_view padding = read_written_number(decimal)->grouped ? "0" : "";
  for (const auto& digits : {concat({decimal, padding}), grouped}) {
    reading.problem->readings.push_back(
        concat({limit, digits, written.unit.empty() ? "" : " ", written.unit}));
  }
  return reading;
}

Reading read_number(const Finding& finding, std::string_view text, Notation notation) {
  auto written = read_written_number(text);
  if (!written) {
    return finding.options.empty()
               ? refusal(finding, "unreadable", {in_quotes(text), " is not a number."})
               : read_option(finding, text);
  }
  if (is_open_ended(finding, *written)) {
    written->unit = {};
    if (written->value < finding.cap) written->limit.side = 1;
  } else if (written->unit == "+" && finding.options.empty()) {
    return refusal(finding, "ambiguous", {in_quotes(text), " can be read in two ways."});
  }
  const auto read = [&](double number, double factor) {
    Reading reading = checked(finding, number, factor, written->limit);
    if (!written->limit || expression::is_missing(reading.value)) return reading;
    reading.side = written->limit.side;
    reading.problem = problem(finding, "censored", Severity::warning,
                              {in_quotes(text), " is read at its limit, ",
                               finding.describe(reading.value, limit_digits), "."});
    return reading;
  };
  if (const auto days = weeks_and_days(finding, *written)) return read(*days, 1);
  const auto unit = written->unit.empty() ? notation.unit : written->unit;
  const auto factor = factor_of(finding, unit);
  if (!factor)
    return finding.options.empty() ? unknown_unit(finding, unit) : read_option(finding, text);

  double number = written->value;
  if (written->grouped && notation.decimal_mark != 0) {
    if (notation.decimal_mark != written->decimal_mark) number = *written->grouped;
  } else if (written->grouped && is_possible(finding, converted(*written->grouped, *factor))) {
    if (is_possible(finding, converted(number, *factor)))
      return ambiguous_grouping(finding, text, *written);
    number = *written->grouped;
  }
  return read(number, *factor);
}

/// The largest of the two or three in `64x51x38` or `6.4 × 5.1 cm`. Each takes the last unit that
/// is written, unless it has its own. `each`, if it is given, gets them all, from the last back.
Reading read_diameters(const Finding& finding, std::string_view text, Notation notation,
                       std::vector<double>* each = nullptr) {
  std::array<std::string_view, 3> parts{text};
  std::size_t last = 0;
  for (auto rest = text; !rest.empty() && last < 2;) {
    const auto before = rest.size();
    if (text::consume(rest, "x") || text::consume(rest, "X") || text::consume(rest, "×") ||
        text::consume(rest, "*")) {
      parts[last].remove_suffix(before);
      parts[++last] = rest;
    } else {
      rest.remove_prefix(1);
    }
  }
  Reading largest;
  for (auto at = last + 1; last > 0 && at-- > 0;) {
    const auto part = text::trimmed(parts[at]);
    const auto written = read_written_number(part);
    if (!written) return read_number(finding, text, notation);
    if (!written->unit.empty()) notation.unit = written->unit;
    auto reading = read_number(finding, part, notation);
    if (expression::is_missing(reading.value)) return reading;
    if (each != nullptr) each->push_back(reading.value);
    if (!(largest.value >= reading.value)) largest = std::move(reading);
  }
  return last > 0 ? largest : read_number(finding, text, notation);
}

Reading read_text(const Finding& finding, std::string_view text, Notation notation) {
  if (finding.kind == Kind::boolean || finding.kind == Kind::choice)
    return read_option(finding, text);
  if (finding.diameters) return read_diameters(finding, text, notation);
  if (finding.kind != Kind::time) return read_number(finding, text, notation);
  if (const auto hours = read_written_time(text)) return {*hours};
  return refusal(finding, "unreadable",
                 {in_quotes(text), " is not a time such as 2027-01-31 14:30."});
}

}  // namespace

bool means_missing(std::string_view text) {
  text = text::trimmed(text);
  if (text.starts_with('#')) return text == "#N/A" || text.ends_with('!') || text.ends_with('?');
  return text.empty() ||
         (!text::is_digit(text[0]) && is_any(text, {"NA", "N/A", "-", "–", "—", ".", "?"}));
}

bool says_not_recorded(std::string_view text) {
  constexpr std::string_view phrases =
      "|na|nd|nk|nr|unk|unknown|missing|null|pending|awaited|awaiting|tbc|unavailable|nodata"
      "|noresult|notdone|notknown|notrecorded|notavailable|notapplicable|notmeasured|notassessed"
      "|nottested|nottaken|notperformed|notreported|notstated|notdocumented|notrequested|";
  std::string letters = "|";
  for (const char c : text) {
    if (text::is_letter(c)) {
      letters += static_cast<char>(c | ' ');
    } else if (!std::string_view(" ./_-()").contains(c)) {
      return false;
    }
  }
  return phrases.contains(letters += '|');
}

Reading read_value(const Finding& finding, std::string_view text, Notation notation) {
  text = text::trimmed(text);
  if (means_missing(text)) return {};
  auto reading = read_text(finding, text, notation);
  // Test for "not recorded" last, since a finding may have an option such as "Unknown".
  return expression::is_missing(reading.value) && says_not_recorded(text) ? Reading() : reading;
}

std::string describe_diameters(const Finding& finding, std::string_view text, Notation notation) {
  std::vector<double> each;
  if (expression::is_missing(read_diameters(finding, text::trimmed(text), notation, &each).value))
    return {};
  std::string all;
  for (const double diameter : each)
    all = all.empty() ? finding.describe(diameter) : concat({text::plain(diameter), "×", all});
  return all;
}

Reading read_value(const Finding& finding, double number, Notation notation) {
  if (finding.kind != Kind::number && finding.kind != Kind::integer) {
    return read_value(finding, text::plain(number));
  }
  const auto factor = factor_of(finding, notation.unit);
  return factor ? checked(finding, number, *factor) : unknown_unit(finding, notation.unit);
}

}  // namespace gynrisk::findings
