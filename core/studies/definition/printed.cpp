#include "studies/definition/printed.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "error.hpp"
#include "findings/written_number.hpp"
#include "scoring/model_writer.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::definition {
namespace {

using text::consume;
using text::trimmed;
using Spellings = std::initializer_list<std::pair<std::string_view, std::string_view>>;

const std::initializer_list<std::string_view> footnote_marks{"*", "∗", "†", "‡", "§", "¶", "‖", "#",
                                                             "ᵃ", "ᵇ", "ᶜ", "ᵈ", "ᵉ", "ᶠ", "¹"};

std::string respelt(std::string_view text, Spellings spellings) {
  std::string made;
  while (!text.empty()) {
    const auto* const found = std::ranges::find_if(
        spellings, [&](const auto& spelling) { return text.starts_with(spelling.first); });
    made += found != spellings.end() ? found->second : text.substr(0, 1);
    text.remove_prefix(found != spellings.end() ? found->first.size() : 1);
  }
  return made;
}

/// Removes `× 10⁻³` or `x 10^-3`, and returns the power.
std::optional<double> consume_power_of_ten(std::string& rest) {
  const auto plain = respelt(rest, {{"⁻", "-"},
                                    {"¹", "1"},
                                    {"²", "2"},
                                    {"³", "3"},
                                    {"⁴", "4"},
                                    {"⁵", "5"},
                                    {"⁶", "6"},
                                    {"⁷", "7"},
                                    {"⁸", "8"},
                                    {"⁹", "9"},
                                    {"⁰", "0"},
                                    {"×", "x"},
                                    {"^", ""},
                                    {" ", ""}});
  std::string_view after = plain;
  if (!consume(after, "x10")) return std::nullopt;
  const double sign = consume(after, "-") ? -1 : 1;
  const double power = sign * text::consume_number(after);
  if (!(std::abs(power) <= 30) || power != std::floor(power)) return std::nullopt;
  rest = after;
  return power;
}

/// Whether this may follow a number without changing it.
bool is_aside(std::string_view rest) {
  const auto is_mark = [&](std::string_view mark) { return consume(rest, mark); };
  while (std::ranges::any_of(footnote_marks, is_mark) || consume(rest, "²") || consume(rest, "³"))
    rest = trimmed(rest);
  const bool has_letter = !rest.empty() && rest[0] >= 'a' && rest[0] <= 'd' &&
                          (rest.size() == 1 || rest[1] == ' ' || rest[1] == ',');
  return rest.empty() || has_letter || rest.starts_with('(') || rest.starts_with('[') ||
         rest.starts_with("±") || trimmed(rest.substr(1)).starts_with("95%") ||
         says(rest, {"point", "points", "pt", "pts"});
}

}  // namespace

std::string tidied(std::string_view text) {
  const auto plain =
      respelt(findings::narrowed(text),
              {{"−", "-"},      {"–", "-"},      {"—", "-"},      {"‐", "-"},      {"‑", "-"},
               {"‒", "-"},      {"≥", ">="},     {"⩾", ">="},     {"≤", "<="},     {"⩽", "<="},
               {"₀", "0"},      {"₁", "1"},      {"₂", "2"},      {"·", "."},      {"\u00a0", " "},
               {"\u2002", " "}, {"\u2003", " "}, {"\u2009", " "}, {"\u202f", " "}, {"\u200b", ""},
               {"\ufeff", ""},  {"\n", " "}});
  return std::string(trimmed(plain));
}

std::optional<Printed> read_printed(std::string_view cell) {
  auto plain = tidied(cell);
  if (plain.starts_with("- ") || plain.starts_with("+ ")) plain.erase(1, 1);
  const auto written = findings::read_written_number(plain);
  if (!written || written->limit) return std::nullopt;
  std::string rest(written->unit);
  const auto digits = trimmed(std::string_view(plain).substr(0, plain.size() - rest.size()));
  const bool percent = rest.starts_with('%');
  if (percent) rest = trimmed(std::string_view(rest).substr(1));

  Printed made{written->value, {}, 1, percent, written->grouped && written->decimal_mark == ','};
  const auto exponent = digits.find_first_of("eE");
  for (const char c : digits.substr(0, exponent)) {
    if (text::is_digit(c) && made.text.contains('.')) made.step /= 10;
    if (text::is_digit(c) || c == '-') made.text += c;
    if (c == written->decimal_mark) made.text += '.';
  }
  if (exponent != std::string_view::npos) {
    made.text += digits.substr(exponent);
    made.step *= findings::read_written_number(text::concat({"1", digits.substr(exponent)}))
                     .value_or(findings::WrittenNumber{0})
                     .value;
  } else if (const auto power = consume_power_of_ten(rest)) {
    made.text += "e" + text::plain(*power);
    made.value *= std::pow(10, *power);
    made.step *= std::pow(10, *power);
  }
  return is_aside(rest) && std::isfinite(made.value) ? std::optional(made) : std::nullopt;
}

Printed require_printed(std::string_view typed, std::string_view what) {
  if (trimmed(typed).empty()) refuse({what, " is missing."});
  const auto printed = read_printed(typed);
  if (!printed) refuse({what, " must be a number, and is ", text::in_quotes(typed), "."});
  if (printed->may_group) {
    refuse({what, " could be ", printed->text, " or ", text::plain(1000 * printed->value),
            ". Write one of those."});
  }
  return *printed;
}

Printed require_percent(std::string_view typed, std::string_view what) {
  auto printed = require_printed(typed, what);
  if (!printed.percent && printed.value > 0 && printed.value < 1) {
    refuse({what, " could be ", printed.text, "% or ", text::plain(100 * printed.value),
            "%. Write one of those."});
  }
  return printed;
}

std::string_view without_footnotes(std::string_view text) {
  for (std::size_t before = 0; std::exchange(before, text.size()) != text.size();) {
    for (const auto mark : footnote_marks) {
      if (text.ends_with(mark)) text.remove_suffix(mark.size());
    }
    const auto size = text.size();
    const auto is_mark = [](char c) { return c >= 'a' && c <= 'f'; };
    if (size > 3 && text.ends_with(']') && text[size - 3] == '[' && is_mark(text[size - 2]))
      text.remove_suffix(3);
    // A raised letter loses its height when it is copied: `Age (years)a`.
    else if (size > 2 && text[size - 2] == ')' && is_mark(text.back()))
      text.remove_suffix(1);
    text = trimmed(text);
  }
  return text;
}

bool starts_as_footnote(std::string_view line) {
  return std::ranges::any_of(footnote_marks, [&](auto mark) { return line.starts_with(mark); });
}

bool says(std::string_view text, std::initializer_list<std::string_view> phrases) {
  return std::ranges::contains(phrases, scoring::slug_of(text, ' '));
}

bool marks_reference(std::string_view cell) {
  return says(cell.substr(std::min(cell.size(), cell.find_first_not_of("01.,"))),
              {"ref", "reference", "referent", "reference category", "reference group", "base",
               "baseline"});
}

void refuse(std::initializer_list<std::string_view> cause) {
  throw Error("invalid_definition", text::concat(cause));
}

}  // namespace gynrisk::definition
