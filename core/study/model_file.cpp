#include "study/model_file.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "stats/distributions.hpp"
#include "stats/summary.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "threshold.hpp"

namespace gynrisk::study {
namespace {

using cohort::whole;
using text::concat;
using text::Json;

/// To two significant digits, by floor or ceiling.
double rounded(double value, double (*whole_of)(double)) {
  if (!std::isnormal(value)) return 0;
  const double unit = std::pow(10, std::floor(std::log10(std::abs(value))) - 1);
  return round_for_threshold(whole_of(round_for_threshold(value / unit)) * unit);
}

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

Json finding_of(const Origin& origin, const Variable& one) {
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
  const auto position = origin.cohort.table().column(one.header);
  const auto column = origin.cohort.numbers(position);
  const auto source = origin.cohort.finding_in(position);
  if (!column.unit.empty() && column.unit != unit) {
    label = one.header;
    unit = column.unit;
  }
  const auto& chosen = origin.cohort.choices().units;
  if (unit.empty() && chosen.contains(one.id)) unit = chosen.at(one.id);
  const auto values = stats::sorted(one.values);
  const double low = rounded(values.front(), std::floor);
  const double high = rounded(values.back(), std::ceil);
  const bool counted =
      std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
  // 1 and 2 for no and yes are offered as they are, so that nobody types 0 for no.
  const auto is_code = [](double value) { return value == 1 || value == 2; };
  const bool censored = std::ranges::contains(column.states, cohort::State::censored);
  if (!source && unit.empty() && !censored && one.role != Role::feature && low < high &&
      std::ranges::all_of(
          column.values, [&](double value) { return std::isnan(value) || is_code(value); }))
    return coded_finding(one, {1, 2});
  const bool integer = counted && !censored && one.shape.form == Form::levels && one.cuts.empty();
  const double step =
      counted || low == high ? 1 : std::pow(10, std::floor(std::log10(high - low)) - 3);
  json.set("label", label)
      .set("hint",
           concat({"Fitted to values from ", text::plain(low), " to ", text::plain(high), "."}));
  if (source) {
    json = read_as(json, origin.cohort.built_in()[source->finding], *source,
                   one.shape.form == Form::log);
  } else {
    json.set("type", integer ? "integer" : "")
        .set("units", unit.empty() ? Json() : Json().push(Json().set("name", unit)))
        .set("possible", one.shape.form == Form::log ? Json().set("above", 0) : Json());
  }
  return json.set("usual", Json().set("from", low).set("to", high))
      .set("step", step)
      .set("reference", rounded(stats::quantile(values, 0.5), std::round));
}

Json linear_step(std::string_view name, Json linear, const Design& design,
                 const stats::Indices& columns, auto coefficient) {
  Json terms;
  for (std::size_t at = 0; at < columns.size(); ++at)
    terms.set(design.columns[columns[at]].formula, coefficient(at + 1));
  return Json()
      .set("name", name)
      .set("linear", linear.set("intercept", coefficient(0)).set("terms", terms));
}

/// A note for each feature of the Radscore that lies beyond its fences.
Json outlier_notes(const Origin& origin) {
  Json notes;
  if (!origin.fitted.signature || origin.plan.outliers == stats::Outliers::keep) return notes;
  const auto& [features, scalings, found] = *origin.fitted.signature;
  for (const auto at : found.columns) {
    const auto& fences = scalings[at].fences;
    if (!fences) continue;
    const auto& one = origin.sample.variables[features.variables[at][0]];
    notes.push(
        Json()
            .set("when", concat({one.id, " < ", exactly(fences->low), " or ", one.id, " > ",
                                 exactly(fences->high)}))
            .set("text", concat({one.header,
                                 " lies beyond Tukey’s fences of the training patients, and was ",
                                 origin.plan.outliers == stats::Outliers::clip
                                     ? "clipped to them."
                                     : "replaced by their median."})));
  }
  return notes;
}

Json bands_of(const Origin& origin) {
  auto edges = origin.plan.bands;
  if (edges.empty() && origin.plan.method == Method::li) {
    const stats::Roc roc(origin.fitted.log_odds, origin.sample.outcomes);
    const double cut = stats::youden(roc).cut_off;
    const auto rank = std::size_t(std::ranges::find(roc.scores(), cut) - roc.scores().begin());
    // Midway to the next patient down, so that no last digit can move one across it.
    if (rank > 0) edges = {stats::inverse_logit((cut + roc.scores()[rank - 1]) / 2)};
  }
  Json bands;
  if (edges.empty()) return bands;
  bands.push(Json().set("id", "low").set("label", "Low risk").set("level", "low"));
  for (std::size_t at = 0; at + 1 < edges.size(); ++at) {
    const auto number = edges.size() > 2 ? whole(at + 1) : "";
    bands.push(Json()
                   .set("id", "medium" + number)
                   .set("label", text::trimmed("Medium risk " + number))
                   .set("level", "intermediate")
                   .set("from", edges[at]));
  }
  return bands.push(Json()
                        .set("id", "high")
                        .set("label", "High risk")
                        .set("level", "high")
                        .set("from", edges.back()));
}

/// A model of a subset is for such women alone, so its file must say which they were.
std::string subset_of(const cohort::Choices& choices) {
  std::vector<std::string> parts;
  for (const auto& [column, values, limits] : choices.keep) {
    auto kept = text::listed(values, "or");
    if (values.empty() && std::isfinite(limits.lowest)) kept = "from " + text::plain(limits.lowest);
    if (values.empty() && std::isfinite(limits.highest))
      kept += concat({kept.empty() ? "up to " : " to ", text::plain(limits.highest)});
    if (!kept.empty()) parts.push_back(concat({column, " is ", kept}));
  }
  return parts.empty() ? "" : concat({" Only those for whom ", text::listed(parts, "and"), "."});
}

Json common_part(const Origin& origin, const std::string& id, const std::string& name,
                 std::string_view kind) {
  const auto& [cohort, sample, plan, variant, fitted, own_id, own_name, performance] = origin;
  const auto patients =
      concat({whole(sample.outcomes.size()), plan.synthetic ? " synthetic" : " local",
              " patients, ", whole(std::ranges::count(sample.outcomes, 1)), " with the event"});
  const auto subset = subset_of(cohort.choices());
  const auto event =
      concat({cohort.choices().outcome, " ", text::listed(cohort.choices().events, "or")});
  return Json()
      .set("format", 1)
      .set("id", id)
      .set("version", "1.0.0")
      .set("name", name)
      .set("summary", concat({kind, ", fitted to ", patients, ".", subset}))
      .set("evidence", plan.synthetic ? "illustrative" : "local")
      .set("event", plan.event.empty() ? concat({"the outcome “", event, "”"}) : plan.event)
      .set("citation", concat({"Built with gynrisk, seed ", text::plain(double(plan.seed)),
                               ". Not published."}))
      .set("checked", concat({"Fitted to ", patients, ". It has not been validated elsewhere."}))
      .set("population",
           Json().set("description", concat({"Women like the ", patients, ".", subset})))
      .set("limits", plan.limits)
      .set("findings", Json::list(variables_read(fitted), [&](auto at) {
             return finding_of(origin, sample.variables[at]);
           }));
}

std::string_view kind_of(const Fitted& fitted) {
  if (fitted.penalised) return "A LASSO logistic regression";
  if (fitted.firth())
    return fitted.equations.size() > 1
               ? "A multinomial regression by Firth’s method, because of separation"
               : "A logistic regression by Firth’s method, because of separation";
  if (fitted.signature) return "A logistic regression on a Radscore";
  return fitted.equations.size() > 1 ? "A multinomial logistic regression"
                                     : "A logistic regression";
}

}  // namespace

stats::Indices variables_read(const Fitted& fitted) {
  std::set<std::size_t> all;
  for (const auto& reads : stats::picked(fitted.design.variables, fitted.terms))
    all.insert(reads.begin(), reads.end());
  if (fitted.signature) {
    for (const auto at : fitted.signature->fit.columns)
      all.insert(fitted.signature->features.variables[at][0]);
  }
  return {all.begin(), all.end()};
}

Json model_file(const Origin& origin) {
  const auto& fitted = origin.fitted;
  const auto& classes = origin.sample.class_names;
  Json steps;
  Json result;
  if (fitted.signature) {
    const auto& found = fitted.signature->fit;
    steps.push(linear_step("radscore", {}, fitted.signature->features, found.columns, [&](auto at) {
                 return found.coefficients[at];
               }).set("about", "Radscore"));
  }
  if (classes.empty()) {
    steps.push(linear_step("fitted", Json().set("link", "logit"), fitted.design, fitted.columns,
                           [&](auto at) { return fitted.equations[0].coefficients[at]; }));
    result.set("risk", "fitted");
  } else {
    Json outcomes;
    Json shares;
    std::string risk;
    for (std::size_t at = 0; at < classes.size(); ++at) {
      const auto name = "outcome_" + whole(at + 1);
      outcomes.push(name);
      shares.push(
          Json().set("outcome", name).set("label", classes[at]).set("value", "fitted." + name));
      if (at >= origin.sample.non_event_classes)
        risk += concat({risk.empty() ? "" : " + ", "fitted.", name});
    }
    steps.push(linear_step("fitted", Json().set("link", "softmax").set("outcomes", outcomes),
                           fitted.design, fitted.columns, [&](auto at) {
                             return Json::list(fitted.equations,
                                               [&](auto& one) { return one.coefficients[at]; });
                           }));
    result.set("risk", risk).set("probabilities", shares);
  }
  return common_part(origin, origin.id, origin.name, kind_of(fitted))
      .set("steps", steps)
      .set("result", result)
      .set("bands", bands_of(origin))
      .set("notes", outlier_notes(origin))
      .set("performance", origin.performance);
}

Json points_file(const Origin& origin, const stats::PointsScore& points, double cut_off) {
  const auto& fitted = origin.fitted;
  const auto step = linear_step("fitted", {}, fitted.design, fitted.columns,
                                [&](auto at) { return at == 0 ? 0 : points.points[at - 1]; });
  Json result;
  result.set("score", "fitted").set("decimals", 0);
  if (points.risk) {
    result
        .set("risk", concat({"logistic(", exactly(points.risk->coefficients[0]), " + ",
                             exactly(points.risk->coefficients[1]), " * fitted)"}))
        .set("group", "with this score");
  }
  const auto edge = text::plain(cut_off);
  return common_part(origin, origin.id + "-points", origin.name + ", points",
                     "Whole points from a logistic regression")
      .set("steps", Json().push(step))
      .set("result", result)
      .set("bands",
           Json()
               .push(Json().set("id", "low").set("label", "Under " + edge).set("level", "low"))
               .push(Json()
                         .set("id", "high")
                         .set("label", edge + " or more")
                         .set("level", "high")
                         .set("from", cut_off)));
}

}  // namespace gynrisk::study
