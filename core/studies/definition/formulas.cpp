#include "studies/definition/formulas.hpp"

#include <algorithm>

#include "findings/reading.hpp"
#include "scoring/model_writer.hpp"
#include "studies/definition/printed.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::definition {
namespace {

using findings::Finding;
using findings::Kind;
using text::concat;

/// A formula that knows when it needs brackets.
struct Built {
  enum Binding : std::uint8_t { loose, sum, product, atom };

  std::string text;
  Binding binding = atom;

  void apply(std::string_view sign, std::string_view operand, Binding needed, Binding made) {
    const bool wraps = binding < needed;
    text = concat({wraps ? "(" : "", text, wraps ? ")" : "", sign, operand});
    binding = made;
  }
  void add(double number) {
    apply(number < 0 ? " - " : " + ", exact_text(std::abs(number)), sum, sum);
  }
  void divide(std::string_view divisor) { apply(" / ", divisor, product, product); }
  void call(std::string_view function, std::string_view more = {}) {
    *this = {concat({function, "(", text, more, ")"})};
  }
};

/// A value that the finding is compared with, in its first unit.
double threshold_of(const std::string& typed, const Factor& factor, const Finding* finding,
                    std::string_view what) {
  if (finding == nullptr || typed.empty()) return require_printed(typed, what).value;
  // A cut point may lie at the very limit, as in "over 0", or between two whole numbers.
  Finding unlimited = *finding;
  if (factor.comparison != "is") {
    unlimited.possible.lowest_excluded = false;
    unlimited.kind = Kind::number;
    unlimited.options.clear();
    unlimited.cap = Finding().cap;
  }
  const auto reading = findings::read_value(unlimited, tidied(typed), {factor.unit});
  if (expression::is_missing(reading.value) && reading.problem) refuse({reading.problem->message});
  if (expression::is_missing(reading.value) || reading.side != 0)
    refuse({what, " must be one value, and is ", text::in_quotes(typed), "."});
  return reading.value;
}

std::string equality_of(const Factor& factor, const Finding* finding, const std::string& subject) {
  if (factor.value.empty()) refuse({"Choose the value that it stands for."});
  const double value = threshold_of(factor.value, factor, finding, "The value");
  const Kind kind = finding != nullptr ? finding->kind : Kind::number;
  if (kind == Kind::boolean) return value == 1 ? subject : "not " + subject;
  if (kind != Kind::choice) return concat({subject, " == ", exact_text(value)});
  return concat({subject, " == '", finding->options[std::size_t(value)].id, "'"});
}

std::string cut_of(const Factor& factor, const Finding* finding, const std::string& subject) {
  const double cut = threshold_of(factor.value, factor, finding, "The cut point");
  auto first = concat({subject, " ", factor.comparison, " ", exact_text(cut)});
  if (factor.upper.empty() || factor.comparison.starts_with('<')) return first;
  const double upper = threshold_of(factor.upper, factor, finding, "The upper end");
  if (upper <= cut) refuse({"The upper end must be above the cut point."});
  return concat(
      {first, " and ", subject, factor.upper_included ? " <= " : " < ", exact_text(upper)});
}

void transform(const std::string& name, Built& built) {
  if (name == "log")
    refuse(
        {"The table does not say which logarithm. It must be ln, log2 or log10: see the paper’s "
         "methods."});
  if (!name.empty()) built.call(name == "log10" ? "ln" : name);
  if (name == "log10") built.divide("ln(10)");
}

std::string value_of(const Factor& factor, const Finding* finding, Built built) {
  const auto number = [](const std::string& typed, std::string_view what) {
    return require_printed(typed, what).value;
  };
  if (!factor.cap.empty())
    built.call("min", ", " + exact_text(threshold_of(factor.cap, factor, finding, "The cap")));
  if (finding != nullptr && !factor.unit.empty()) {
    const double size = unit_named(*finding, factor.unit)->factor;
    if (size != 1) built.divide(exact_text(size));
  }
  if (!factor.plus.empty()) built.add(number(factor.plus, "What is added"));
  transform(factor.transform, built);
  if (!factor.centre.empty()) built.add(-number(factor.centre, "The centre"));
  if (!factor.per.empty()) {
    const double per = number(factor.per, "What it is counted per");
    if (per <= 0) refuse({"What it is counted per must be above 0."});
    built.divide(exact_text(per));
  }
  if (!factor.power.empty())
    built.apply(" ^ ", exact_text(number(factor.power, "The power")), Built::atom, Built::product);
  return built.text;
}

}  // namespace

bool is_numeric(const Finding& finding) {
  return finding.kind == Kind::number || finding.kind == Kind::integer;
}

const findings::Unit* unit_named(const Finding& finding, std::string_view name) {
  const auto is_it = [&](const std::string& spelling) {
    return text::same_words(spelling, name) || text::same_words(spelling, concat({name, "s"}));
  };
  for (const auto& unit : finding.units) {
    if (std::ranges::any_of(unit.spellings, is_it)) return &unit;
  }
  return nullptr;
}

std::string new_id(std::string_view label,
                   const std::function<bool(const std::string&)>& is_taken) {
  auto stem = expression::is_name(label) ? std::string(label) : scoring::slug_of(label, '_');
  if (!expression::is_name(stem)) stem.insert(0, "x");
  const std::initializer_list<std::string_view> reserved{"risk", "score",    "category",
                                                         "fit",  "fallback", "by_band"};
  auto id = stem;
  for (int copy = 2; is_taken(id) || std::ranges::contains(reserved, id); ++copy)
    id = concat({stem, "_", text::plain(copy)});
  return id;
}

expression::Scope scope_of(const findings::Catalogue& catalogue, expression::Program& program) {
  return {
      program, [&](std::string_view id) {
        return catalogue.find(id).transform([&](auto at) { return catalogue.input(at, program); });
      }};
}

std::string exact_text(double number) { return std::string(text::Json(number).text()); }

std::string formula_of(const Factor& factor, const Finding* finding) {
  if (finding != nullptr && !is_numeric(*finding) && factor.needs_number())
    refuse({finding->label, " is not a number, so it takes no unit, cut point or transformation."});
  if (finding != nullptr && !factor.unit.empty() && unit_named(*finding, factor.unit) == nullptr)
    refuse({finding->label, " is not measured in ", text::in_quotes(factor.unit), "."});
  if (factor.comparison.empty()) {
    if (finding == nullptr) return value_of(factor, finding, {factor.formula, Built::loose});
    if (finding->kind == Kind::choice)
      refuse({"Choose the value of ", finding->label, " that it stands for."});
    return value_of(factor, finding, {finding->id});
  }
  if (!concat({factor.cap, factor.plus, factor.transform, factor.centre, factor.per, factor.power})
           .empty())
    refuse({"It has both a cut point and a transformation. Write it as a formula."});
  const auto subject = finding != nullptr ? finding->id : concat({"(", factor.formula, ")"});
  return factor.comparison == "is" ? equality_of(factor, finding, subject)
                                   : cut_of(factor, finding, subject);
}

}  // namespace gynrisk::definition
