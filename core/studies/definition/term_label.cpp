#include "studies/definition/term_label.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "cohort/columns/matching.hpp"
#include "studies/definition/printed.hpp"
#include "text/strings.hpp"

namespace gynrisk::definition {
namespace {

using std::string_view;
using text::trimmed;
using Meanings = std::initializer_list<std::pair<string_view, string_view>>;

constexpr auto nowhere = string_view::npos;

/// Removes the words from the start, in any case, unless they run on into another letter.
bool take_first(string_view& text, string_view words) {
  if (!text::same_words(text.substr(0, words.size()), words)) return false;
  const auto rest = text.substr(words.size());
  if (text::is_letter(words.back()) && !rest.empty() && text::is_letter(rest[0])) return false;
  text = trimmed(rest);
  return true;
}

bool take_last(string_view& text, string_view words) {
  if (text.size() <= words.size() ||
      !text::same_words(text.substr(text.size() - words.size()), words))
    return false;
  text = trimmed(text.substr(0, text.size() - words.size()));
  return true;
}

/// The meaning of the first phrase that `take` removes; empty if none is there.
string_view take_any(string_view& text, Meanings meanings,
                     bool (*take)(string_view&, string_view)) {
  for (const auto& [phrase, meaning] : meanings) {
    if (take(text, phrase)) return meaning;
  }
  return {};
}

string_view take_number(string_view& text) {
  std::size_t end = text.starts_with('-') ? 1 : 0;
  const auto is_digit_at = [&](std::size_t at) {
    return at < text.size() && text::is_digit(text[at]);
  };
  if (!is_digit_at(end)) return {};
  while (is_digit_at(end) || (is_digit_at(end + 1) && (text[end] == '.' || text[end] == ',')))
    ++end;
  return std::exchange(text, trimmed(text.substr(end))).substr(0, end);
}

/// Removes a sign such as ` - ` and the number that ends the text, and returns the number.
string_view take_operand(string_view& text, string_view sign) {
  const auto at = text.rfind(sign);
  if (at == nowhere || at == 0) return {};
  auto rest = trimmed(text.substr(at + sign.size()));
  const auto number = take_number(rest);
  if (number.empty() || !rest.empty()) return {};
  text = trimmed(text.substr(0, at));
  return number;
}

/// Where the bracket that ends the text opens.
std::size_t last_bracket(string_view text) {
  int depth = 0;
  for (std::size_t at = text.size(); at-- > 0;) {
    depth += int(text[at] == ')' || text[at] == ']') - int(text[at] == '(' || text[at] == '[');
    if (depth <= 0) return at + 1 < text.size() ? at : nowhere;
  }
  return nowhere;
}

string_view unwrapped(string_view text) {
  while (last_bracket(text) == 0) text = trimmed(text.substr(1, text.size() - 2));
  return text;
}

bool is_unit(string_view word) {
  if (word.contains(' ') || word.size() > 16) return false;
  return word == "%" || (word.contains('/') && !text::is_digit(word[0])) ||
         says(word,
              {"mm",  "cm",   "m",     "ml",    "l",      "g",    "kg",    "y",   "yr",
               "yrs", "year", "years", "month", "months", "week", "weeks", "day", "days",
               "h",   "hour", "hours", "mmhg",  "hu",     "pm",   "nm",    "cm3", "fraction"});
}

/// A logarithm with no base is `log`, which the user must settle.
string_view take_transform(string_view& text) {
  return take_any(text,
                  {{"natural logarithm of", "ln"},
                   {"natural log of", "ln"},
                   {"natural log", "ln"},
                   {"log10", "log10"},
                   {"log 10", "log10"},
                   {"log2", "log2"},
                   {"log 2", "log2"},
                   {"loge", "ln"},
                   {"ln", "ln"},
                   {"logarithm of", "log"},
                   {"log of", "log"},
                   {"log", "log"},
                   {"square root of", "sqrt"},
                   {"sqrt", "sqrt"},
                   {"√", "sqrt"}},
                  take_first);
}

/// What follows "per": `10 years`, `mm increase`, `doubling`.
bool read_per(string_view text, Factor& factor) {
  take_any(text, {{" increase", "-"}, {" increment", "-"}, {" older", "-"}}, take_last);
  if (says(text, {"doubling", "twofold", "two fold", "2 fold"})) {
    factor.transform = "log2";
    return true;
  }
  const auto whole = text;
  const auto number = take_number(text);
  text::consume(text, "-");
  if (is_unit(text)) factor.unit = text;
  // What is not understood, such as an SD, is left for the user to put a number to.
  const bool is_plain = text.empty() || is_unit(text) || says(text, {"unit", "units", "point"});
  if (!is_plain || number != "1") factor.per = is_plain ? number : whole;
  return true;
}

bool read_contrast(string_view text, Described& made) {
  string_view other;
  for (const string_view versus : {" vs. ", " vs ", " versus ", " v "}) {
    const auto at = text.find(versus);
    if (at == nowhere) continue;
    other = trimmed(text.substr(at + versus.size()));
    text = trimmed(text.substr(0, at));
  }
  if (const auto answer = read_yes_or_no(text)) {
    made.yes_or_no = true;
    if (*answer) return true;
    text = "no";
  } else if (read_cut(text, made.factor)) {
    return true;
  } else if (other.empty()) {
    return false;
  } else {
    made.options = {std::string(other), std::string(text)};
  }
  made.factor.comparison = "is";
  made.factor.value = text;
  return true;
}

/// Reads what is in brackets or after a comma. False if it is part of the name.
bool read_qualifier(string_view text, Described& made) {
  Factor& factor = made.factor;
  if (says(text, {"yes no", "no yes", "y n", "0 1", "1 0", "yes 1 no 0", "no 0 yes 1", "1 yes 0 no",
                  "0 no 1 yes"}) &&
      !text.contains('-')) {
    made.yes_or_no = true;
    return true;
  }
  if (const auto comma = text.find(", "); comma != nowhere) {
    Described both = made;
    if (!read_qualifier(text.substr(0, comma), both) ||
        !read_qualifier(text.substr(comma + 2), both))
      return false;
    made = std::move(both);
    return true;
  }
  auto rest = text;
  if (take_first(rest, "per") || take_first(rest, "for each")) return read_per(rest, factor);
  take_first(rest, "in");
  if (is_unit(rest)) {
    factor.unit = rest;
    return true;
  }
  if (const auto transform = take_transform(rest); !transform.empty()) {
    if (!says(rest, {"", "transformed", "scale"})) return false;
    factor.transform = transform;
    return true;
  }
  if (!take_any(rest, {{"capped at", "-"}, {"maximum", "-"}, {"max.", "-"}, {"max", "-"}},
                take_first)
           .empty()) {
    const auto number = take_number(rest);
    if (number.empty() || (!rest.empty() && !is_unit(rest))) return false;
    factor.cap = number;
    if (!rest.empty()) factor.unit = rest;
    return true;
  }
  return says(text, {"continuous"}) || read_contrast(text, made);
}

/// Removes one qualifier or cut point from the end of the text.
bool take_qualifier(string_view& text, Described& made) {
  const auto took = [&](std::size_t at, bool is_read) {
    if (is_read) text = without_footnotes(text.substr(0, at));
    return is_read;
  };
  if (const auto at = last_bracket(text); at != nowhere && at > 0)
    return took(at, read_qualifier(unwrapped(text.substr(at)), made));
  if (const auto at = text.rfind(", ");
      at != nowhere && took(at, read_qualifier(text.substr(at + 2), made)))
    return true;
  if (const auto at = text.rfind(" per "); at != nowhere && at > 0) {
    // A name may have the word, as "cigarettes per day" does.
    const auto after = text.substr(at + 5);
    if (!says(after, {"day", "week"})) return took(at, read_per(after, made.factor));
  }
  for (std::size_t at = 1; at < text.size() && made.factor.comparison.empty(); ++at) {
    const bool may_start = text[at - 1] == ' ' || text[at] == '<' || text[at] == '>';
    if (may_start && took(at, read_cut(text.substr(at), made.factor))) return true;
  }
  return false;
}

std::string take_power(string_view& text) {
  if (const auto power = take_operand(text, "^"); !power.empty()) return std::string(power);
  // Not the square of a unit.
  if (text.ends_with("m²") || text.ends_with("m³")) return {};
  return std::string(
      take_any(text, {{"²", "2"}, {"³", "3"}, {" squared", "2"}, {" cubed", "3"}}, take_last));
}

Described describe_factor(string_view text, const findings::Catalogue& built_in) {
  Described made;
  Factor& factor = made.factor;
  const auto is_whole_name = [&] {
    return !text.ends_with(')') && cohort::finding_named(built_in, text).has_value();
  };
  text = without_footnotes(text);
  // R writes arithmetic as `I(age^2)`.
  if (text.starts_with("I(") && last_bracket(text) == 1) text = unwrapped(text.substr(1));
  factor.power = take_power(text);
  if (text.ends_with(',')) text.remove_suffix(1);
  text = unwrapped(text);
  factor.per = take_operand(text, "/");
  text = unwrapped(text);
  if (!is_whole_name()) factor.centre = take_operand(text, " - ");
  auto rest = text;
  const auto transform = take_transform(rest);
  if (rest.starts_with('_') || rest.starts_with('-')) rest.remove_prefix(1);
  take_first(rest, "transformed");
  if (!transform.empty() && !rest.empty()) {
    factor.transform = transform;
    text = rest;
  }
  do {
    text = unwrapped(text);
    if (!factor.transform.empty() && factor.plus.empty()) factor.plus = take_operand(text, "+");
  } while (!is_whole_name() && take_qualifier(text, made));
  made.yes_or_no = take_first(text, "presence of") || take_last(text, " present") || made.yes_or_no;
  made.name = text;
  return made;
}

}  // namespace

bool read_cut(string_view text, Factor& factor) {
  text = trimmed(text);
  auto comparison = take_any(text,
                             {{">=", ">="},
                              {"<=", "<="},
                              {">", ">"},
                              {"<", "<"},
                              {"over", ">"},
                              {"above", ">"},
                              {"more than", ">"},
                              {"under", "<"},
                              {"below", "<"},
                              {"less than", "<"},
                              {"at least", ">="},
                              {"up to", "<="}},
                             take_first);
  if (comparison.empty()) {
    comparison = take_any(text,
                          {{" or more", ">="},
                           {" or older", ">="},
                           {" or over", ">="},
                           {" and over", ">="},
                           {"+", ">="},
                           {" or less", "<="},
                           {" or younger", "<="}},
                          take_last);
  }
  const auto value = take_number(text);
  string_view upper;
  bool included = false;
  if (!comparison.starts_with('<') && (text::consume(text, "-") || take_first(text, "to"))) {
    text = trimmed(text);
    included = take_first(text, "<=") || !take_first(text, "<");
    upper = take_number(text);
    const auto [from, to] = std::pair(read_printed(value), read_printed(upper));
    if (!from || !to || (to->value <= from->value && !to->may_group)) return false;
    if (comparison.empty()) comparison = ">=";
  }
  text = unwrapped(text);
  if (value.empty() || comparison.empty() || (!text.empty() && !is_unit(text))) return false;
  factor.comparison = comparison;
  factor.value = value;
  factor.upper = upper;
  factor.upper_included = included;
  if (!text.empty()) factor.unit = text;
  return true;
}

std::optional<bool> read_yes_or_no(string_view text) {
  if (says(text, {"yes", "present", "presence", "true", "postmenopausal"})) return true;
  if (says(text, {"no", "absent", "absence", "false", "premenopausal"})) return false;
  return std::nullopt;
}

bool names_intercept(string_view label) {
  return without_footnotes(label) == "α" || label == "β0" ||
         says(label, {"intercept", "constant", "const", "cons", "b0", "alpha", "model intercept",
                      "constant term", "intercept constant", "constant intercept", "intercept 0",
                      "constant 0", "baseline odds"});
}

std::optional<std::size_t> built_in_named(const findings::Catalogue& built_in, string_view name) {
  auto found = cohort::finding_named(built_in, name);
  if (found) return found;
  take_any(name, {{"maximum", "-"}, {"maximal", "-"}, {"largest", "-"}, {"serum", "-"}},
           take_first);
  take_any(name, {{" level", "-"}, {" levels", "-"}, {" concentration", "-"}}, take_last);
  // An abbreviation in brackets.
  if (const auto at = last_bracket(name); at != nowhere) {
    const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
    if (std::ranges::all_of(unwrapped(name.substr(at)), is_capital)) name = name.substr(0, at);
  }
  return cohort::finding_named(built_in, name);
}

std::vector<Described> describe_label(string_view label, const findings::Catalogue& built_in) {
  std::vector<Described> all;
  label = without_footnotes(label);
  int depth = 0;
  for (std::size_t at = 0; at < label.size(); ++at) {
    depth += int(label[at] == '(') - int(label[at] == ')');
    auto rest = label.substr(at);
    const bool multiplies =
        depth == 0 && at > 0 &&
        (text::consume(rest, "×") || text::consume(rest, " x ") || text::consume(rest, " * ") ||
         (text::consume(rest, "*") && !rest.empty() && text::is_letter(rest[0])));
    if (!multiplies) continue;
    all.push_back(describe_factor(label.substr(0, at), built_in));
    label = trimmed(rest);
    at = std::size_t(-1);
  }
  all.push_back(describe_factor(label, built_in));
  return all;
}

}  // namespace gynrisk::definition
