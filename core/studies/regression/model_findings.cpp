#include "studies/regression/model_findings.hpp"

#include <algorithm>
#include <cmath>

#include "stats/summary.hpp"
#include "studies/regression/design.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "threshold.hpp"

namespace gynrisk::regression_study {
namespace {

using text::concat;
using text::Json;

/// `CA-125 (U/mL)` is the label `CA-125` and the unit `U/mL`.
std::pair<std::string, std::string> label_and_unit(const std::string& header) {
  const auto open = header.rfind(" (");
  if (open == std::string::npos || !header.ends_with(')') || header.size() < open + 4)
    return {header, ""};
  auto unit = header.substr(open + 2, header.size() - open - 3);
  if (text::is_digit(unit[0]) || unit.find_first_of(" ,()") != std::string::npos)
    return {header, ""};
  return {header.substr(0, open), unit};
}

Json coded_finding(const Variable& one, const std::vector<double>& codes) {
  return Json()
      .set("id", one.id)
      .set("label", one.header)
      .set("type", "integer")
      .set("options", Json::list(codes, [](double code) { return Json().set("value", code); }));
}

/// A built-in finding's units, with that of the column first.
Json units_from(const findings::Finding& known, const cohort::Source& source) {
  auto units = known.units;
  std::ranges::stable_partition(units,
                                [&](auto& unit) { return unit.spellings[0] == source.unit; });
  return Json::list(units, [&](const findings::Unit& unit) {
    return Json()
        .set("name", unit.spellings[0])
        .set("also", std::vector(unit.spellings.begin() + 1, unit.spellings.end()))
        .set("factor", unit.factor == source.factor ? Json() : Json(unit.factor / source.factor));
  });
}

/// What makes the model read a column as the fit did: by a built-in finding's units and limits.
Json read_as(Json json, const findings::Finding& known, const cohort::Source& source,
             bool above_zero) {
  const findings::Limits none;
  const auto& limits = known.possible;
  Json possible;
  if (above_zero && limits.lowest <= 0) {
    possible.set("above", 0);
  } else if (limits.lowest != none.lowest) {
    possible.set(limits.lowest_excluded ? "above" : "from", limits.lowest / source.factor);
  }
  if (limits.highest != none.highest) possible.set("to", limits.highest / source.factor);
  return json.set("type", known.kind == findings::Kind::integer ? "integer" : "")
      .set("options",
           Json::list(known.options,
                      [](const findings::Option& option) {
                        return Json().set("value", option.value).set("label", option.label);
                      }))
      .set("units", units_from(known, source))
      .set("possible", possible)
      .set("cap", known.cap == none.highest ? Json() : Json(known.cap))
      .set("diameters", Json::flag(known.diameters));
}

/// The fitted values' range, rounded outwards so that it is no patient's, and their median.
struct Spread {
  double low;
  double high;
  double median;
};

Spread spread_of(const Variable& one, double factor = 1) {
  const auto values = stats::sorted(one.values);
  const auto converted = [&](double value, double (*whole_of)(double)) {
    return round_for_threshold(to_two_digits(value, whole_of) * factor);
  };
  return {converted(values.front(), std::floor), converted(values.back(), std::ceil),
          converted(stats::quantile(values, 0.5), std::round)};
}

}  // namespace

double to_two_digits(double value, double (*whole_of)(double)) {
  if (!std::isnormal(value)) return 0;
  const double unit = std::pow(10, std::floor(std::log10(std::abs(value))) - 1);
  return round_for_threshold(whole_of(round_for_threshold(value / unit)) * unit);
}

Json own_finding(const cohort::Cohort& cohort, const Variable& one) {
  Json json;
  json.set("id", one.id);
  if (one.kind == Kind::boolean) return json.set("label", one.header).set("type", "boolean");
  if (const auto codes = codes_of(one); !codes.empty()) return coded_finding(one, codes);
  if (one.kind == Kind::category) {
    Json options;
    for (std::size_t at = 0; at < one.levels.size(); ++at)
      options.push(Json().set("value", option_of(one, at)).set("label", one.levels[at]));
    return json.set("label", one.header).set("type", "choice").set("options", options);
  }
  auto [label, unit] = label_and_unit(one.header);
  const auto source = cohort.finding_in(cohort.table().column(one.header));
  if (!one.unit.empty() && one.unit != unit) {
    label = one.header;
    unit = one.unit;
  }
  const auto& chosen = cohort.choices().units;
  if (unit.empty() && chosen.contains(one.id)) unit = chosen.at(one.id);
  const auto [low, high, median] = spread_of(one);
  const bool counted =
      std::ranges::all_of(one.values, [](double value) { return value == std::floor(value); });
  // 1 and 2 for no and yes are offered as they are, so that nobody types 0 for no.
  const bool censored = one.censored > 0;
  if (!source && unit.empty() && !censored && one.role != Role::feature && low < high &&
      one.only_one_and_two)
    return coded_finding(one, {1, 2});
  const bool integer = counted && !censored && one.shape.form == Form::levels && one.cuts.empty();
  const double step =
      counted || low == high ? 1 : std::pow(10, std::floor(std::log10(high - low)) - 3);
  json.set("label", label)
      .set("hint",
           concat({"Fitted to values from ", text::plain(low), " to ", text::plain(high), "."}));
  if (source) {
    json = read_as(json, cohort.built_in()[source->finding], *source,
                   one.shape.is_logged() && one.shape.shift == 0);
  } else {
    json.set("type", integer ? "integer" : "")
        .set("units", unit.empty() ? Json() : Json().push(Json().set("name", unit)))
        .set("possible", one.shape.is_logged()
                             ? Json().set(one.shape.shift > 0 ? "from" : "above", 0)
                             : Json());
  }
  return json.set("usual", Json().set("from", low).set("to", high))
      .set("step", step)
      .set("reference", median);
}

Json use_of_built_in(const cohort::Cohort& cohort, const Variable& one) {
  const auto& [alias, unit, factor, literals, values] = one.built_in.value();
  Json use;
  use.set("finding", one.id);
  // A built-in finding's id keeps its own meaning.
  if (!cohort.built_in().find(alias))
    use.set("alias", alias).set("alias_unit", factor == 1 ? "" : unit);
  if (one.kind != Kind::number) return use;
  const auto [low, high, median] = spread_of(one, factor);
  return use.set("usual", Json().set("from", low).set("to", high)).set("reference", median);
}

std::optional<Json> unseen_values(const cohort::Cohort& cohort, const Variable& one) {
  const auto& literals = one.built_in.value().literals;
  const auto& finding = cohort.built_in()[cohort.built_in().find(one.id).value()];
  if (literals.empty() || literals.size() == finding.options.size()) return std::nullopt;
  std::string seen;
  for (const auto& literal : literals) seen += concat({seen.empty() ? "" : ", ", literal});
  return Json()
      .set("when", concat({"not ", one.id, " in (", seen, ")"}))
      .set("text", concat({"This model was fitted only to women whose ", finding.label, " is ",
                           text::listed(one.levels, "or"), "."}))
      .set("required", true);
}

}  // namespace gynrisk::regression_study
