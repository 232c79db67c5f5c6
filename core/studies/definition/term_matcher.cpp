#include "studies/definition/term_matcher.hpp"

#include <algorithm>

#include "cohort/columns/matching.hpp"
#include "error.hpp"
#include "findings/reading.hpp"
#include "studies/definition/formulas.hpp"
#include "studies/definition/printed.hpp"
#include "text/strings.hpp"

namespace gynrisk::definition {
namespace {

using findings::Finding;
using findings::Kind;

bool is_option(const Finding& finding, std::string_view label) {
  return !finding.options.empty() &&
         !expression::is_missing(findings::read_value(finding, label).value);
}

double number_in(const std::string& typed) {
  const auto printed = read_printed(typed);
  return printed ? printed->value : expression::missing;
}

/// `40–49` before `50–59` takes 49.5, and an edge that two ranges share goes to the upper one,
/// unless the words say otherwise.
void close_gaps(std::vector<Factor>& cuts) {
  for (auto& lower : cuts) {
    const bool is_open = lower.comparison.starts_with('<');
    const double end = number_in(is_open ? lower.value : lower.upper);
    Factor* next = nullptr;
    for (auto& other : cuts) {
      const bool is_above = other.comparison.starts_with('>') && number_in(other.value) >= end;
      if (is_above && (next == nullptr || number_in(other.value) < number_in(next->value)))
        next = &other;
    }
    if (next == nullptr || number_in(next->value) - end > 1) continue;
    const bool has_edge = next->comparison == ">=";
    if (lower.comparison == "<=" && number_in(next->value) == end) {
      next->comparison = ">";
    } else if (is_open) {
      lower.comparison = has_edge || number_in(next->value) == end ? "<" : "<=";
      lower.value = next->value;
    } else {
      lower.upper_included = !has_edge;
      lower.upper = next->value;
    }
  }
}

}  // namespace

const Finding* TermMatcher::fitting(const Described& described) const {
  const auto position = built_in_named(built_in_, described.name);
  if (!position) return nullptr;
  const Finding& finding = built_in_[*position];
  const Factor& factor = described.factor;
  const auto has = [&](const std::string& option) { return is_option(finding, option); };
  if (finding.kind == Kind::time || (described.yes_or_no && finding.kind != Kind::boolean) ||
      (factor.needs_number() && !is_numeric(finding)) ||
      (!factor.unit.empty() && unit_named(finding, factor.unit) == nullptr) ||
      !std::ranges::all_of(described.options, has))
    return nullptr;
  return &finding;
}

bool TermMatcher::is_formula(std::string_view label) const {
  try {
    expression::Program program;
    (void)scope_of(built_in_, program).compile(label);
    return true;
  } catch (const Error&) {
    return false;
  }
}

std::string TermMatcher::own_key(const Described& described) {
  const Factor& factor = described.factor;
  const bool is_flag =
      described.yes_or_no || (flags_ && !factor.needs_number() && factor.comparison.empty());
  const std::string_view type = !described.options.empty() ? "choice"
                                : is_flag                  ? "boolean"
                                                           : "number";
  auto found = std::ranges::find_if(own_, [&](const OwnFinding& own) {
    const bool units_agree =
        own.unit.empty() || factor.unit.empty() || text::same_words(own.unit, factor.unit);
    return text::same_words(own.label, described.name) && own.type == type && units_agree;
  });
  if (found == own_.end()) {
    const auto is_taken = [&](const std::string& key) {
      return built_in_.find(key) || std::ranges::contains(own_, key, &OwnFinding::key);
    };
    own_.push_back({new_id(described.name, is_taken), described.name, std::string(type)});
    found = own_.end() - 1;
  }
  if (found->unit.empty()) found->unit = factor.unit;
  for (const auto& option : described.options) {
    if (!std::ranges::contains(found->options, option)) found->options.push_back(option);
  }
  return found->key;
}

Factor TermMatcher::matched(const Described& described) {
  Factor factor = described.factor;
  const Finding* finding = fitting(described);
  if (finding == nullptr) {
    factor.finding = own_key(described);
    factor.unit.clear();
    return factor;
  }
  factor.finding = finding->id;
  if (factor.unit.empty()) factor.unit = cohort::unit_in_header(*finding, described.name);
  const auto* const unit = unit_named(*finding, factor.unit);
  factor.unit = unit == nullptr || unit->factor == 1 ? "" : unit->spellings[0];
  if (factor.comparison == "is") {
    const double value = findings::read_value(*finding, factor.value).value;
    const auto option = std::ranges::find(finding->options, value, &findings::Option::value);
    if (option != finding->options.end()) factor.value = option->label;
  }
  return factor;
}

std::vector<Factor> TermMatcher::factors_of(std::string_view label) {
  const auto all = describe_label(label, built_in_);
  const auto fits = [&](const Described& one) { return fitting(one) != nullptr; };
  if (!std::ranges::all_of(all, fits) && is_formula(label))
    return {{.formula = std::string(label)}};
  // A built-in finding and then one of its values: `Colour score 2`.
  for (auto gap = label.find(' '); !fits(all[0]) && gap != std::string_view::npos;
       gap = label.find(' ', gap + 1)) {
    const std::string value(label.substr(gap + 1));
    const Described one{
        std::string(label.substr(0, gap)), {.comparison = "is", .value = value}, false, {value}};
    if (fits(one)) return {matched(one)};
  }
  std::vector<Factor> factors;
  factors.reserve(all.size());
  for (const auto& one : all) factors.push_back(matched(one));
  return factors;
}

std::vector<Factor> TermMatcher::factors_of(std::string_view heading,
                                            std::span<const Category> categories) {
  Described shared = describe_label(heading, built_in_)[0];
  std::vector<Factor> factors(categories.size(), shared.factor);
  bool has_cuts = false;
  shared.yes_or_no = true;
  for (std::size_t at = 0; at < categories.size(); ++at) {
    const auto answer = read_yes_or_no(categories[at].label);
    shared.yes_or_no = shared.yes_or_no && answer;
    if (read_cut(categories[at].label, factors[at])) {
      has_cuts = true;
      if (shared.factor.unit.empty()) shared.factor.unit = factors[at].unit;
    } else {
      factors[at].comparison = "is";
      factors[at].value = categories[at].label;
    }
  }
  close_gaps(factors);
  if (!has_cuts && !shared.yes_or_no) {
    for (const auto& category : categories) shared.options.push_back(category.label);
    if (fitting(shared) == nullptr && std::ranges::none_of(categories, &Category::is_reference))
      shared.options.insert(shared.options.begin(), "None of these");
  }
  for (auto& factor : factors) {
    Described one = shared;
    if (shared.yes_or_no) factor.value = *read_yes_or_no(factor.value) ? "Yes" : "No";
    if (factor.unit.empty()) factor.unit = shared.factor.unit;
    one.factor = factor;
    factor = matched(one);
  }
  return factors;
}

bool TermMatcher::is_category(std::string_view heading, std::string_view label) const {
  Factor cut;
  const auto finding = built_in_named(built_in_, describe_label(heading, built_in_)[0].name);
  return read_cut(label, cut) || read_printed(label) ||
         (read_yes_or_no(label) && (finding || !built_in_named(built_in_, label))) ||
         (finding && is_option(built_in_[*finding], label));
}

bool TermMatcher::is_known(std::string_view label) const {
  const auto first = describe_label(label, built_in_)[0];
  return fitting(first) != nullptr || std::ranges::any_of(own_, [&](const OwnFinding& own) {
           return text::same_words(own.label, first.name);
         });
}

bool TermMatcher::stands_alone(std::string_view label) const {
  const auto all = describe_label(label, built_in_);
  return names_intercept(label) || all.size() > 1 || all[0].factor.needs_number() ||
         all[0].yes_or_no || fitting(all[0]) != nullptr;
}

}  // namespace gynrisk::definition
