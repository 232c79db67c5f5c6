#include "studies/regression/design.hpp"

#include <algorithm>
#include <cmath>

#include "findings/written_number.hpp"
#include "stats/discrimination/cut_offs.hpp"
#include "stats/fitting/spline.hpp"
#include "text/json.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "threshold.hpp"

namespace gynrisk::regression_study {
namespace {

using stats::picked;
using text::concat;
using Regressors = std::vector<Regressor>;

std::vector<double> mapped(stats::Values values, auto function) {
  std::vector<double> all(values.size());
  std::ranges::transform(values, all.begin(), function);
  return all;
}

/// A measurement whose values are in its column's unit, and whose formula is in its finding's.
struct Measurement : Regressor {
  /// The factor from the column's unit to the finding's.
  double factor = 1;

  [[nodiscard]] std::string in_finding_unit(double value) const {
    return exactly(factor == 1 ? value : round_for_threshold(value * factor));
  }
  [[nodiscard]] Regressor in_column_unit() && {
    if (factor != 1) formula += concat({" / ", exactly(factor)});
    return std::move(*this);
  }
};

Measurement measurement_of(const Variable& one) {
  Measurement x{
      {one.header, one.id, on_its_scale(one.shape, one.values), one.kind == Kind::boolean},
      one.built_in ? one.built_in->factor : 1};
  if (const auto cap = one.shape.cap) {
    x.name = concat({"min(", x.name, ", ", text::plain(*cap), ")"});
    x.formula = concat({"min(", x.formula, ", ", x.in_finding_unit(*cap), ")"});
  }
  if (!one.shape.is_logged()) return x;
  auto logged = std::move(x).in_column_unit();
  const double shift = one.shape.shift;
  logged.name = concat({"ln(", logged.name, shift > 0 ? " + " + text::plain(shift) : "", ")"});
  logged.formula = concat({"ln(", logged.formula, shift > 0 ? " + " + exactly(shift) : "", ")"});
  return {std::move(logged)};
}

/// The cut point is converted and not the value, which may lie just past a limit such as `>5`.
Regressor compared(const Measurement& x, std::string_view sign, double cut, auto holds) {
  return {concat({x.name, sign, text::plain(cut)}),
          concat({x.formula, sign, x.in_finding_unit(cut)}),
          mapped(x.values, [&](double value) { return holds(value, cut) ? 1 : 0; }), true};
}

/// A formula compares to 12 digits, so a longer cut point is shortened, downwards: the patient
/// who lies on it stays on her side.
double shortened(double cut) {
  const double nearest = round_for_threshold(cut);
  return nearest <= cut ? nearest : round_for_threshold(cut - 1e-11 * std::abs(cut));
}

/// Youden's point, on whichever side the events lie.
Regressor cut_by_roc(const Measurement& x, const Sample& sample, const stats::Rows& training) {
  const auto values = picked(x.values, training);
  const auto outcomes = picked(sample.outcomes, training);
  const stats::Roc roc(values, outcomes);
  if (roc.auc() >= 0.5)
    return compared(x, " >= ", shortened(stats::youden(roc).cut_off), std::greater_equal());
  const stats::Roc reversed(mapped(values, std::negate()), outcomes);
  return compared(x, " <= ", 0 - shortened(stats::youden(reversed).cut_off), std::less_equal());
}

/// After the one column of x.
void add_spline_terms(Regressors& all, const std::vector<double>& knots) {
  std::string spline = concat({"rcs(", all[0].formula});
  for (const double knot : knots) spline += concat({", ", text::Json(knot).text()});
  for (std::size_t term = 1; term + 1 < knots.size(); ++term) {
    all[0].curved = true;
    all.push_back({.name = all[0].name + std::string(term, '\''),
                   .formula = concat({spline, ")[", cohort::whole(term + 1), "]"}),
                   .values = mapped(all[0].values,
                                    [&](double x) { return stats::spline_term(knots, term, x); }),
                   .curved = true});
  }
}

/// One column of 0, 1, 2... from conditions, each of which stands for one step up.
Regressor summed(const std::string& name, const Regressors& steps, std::size_t rows) {
  Regressor sum{name, "", std::vector<double>(rows), true};
  for (const auto& step : steps) {
    sum.formula += concat({sum.formula.empty() ? "(" : " + (", step.formula, ")"});
    std::ranges::transform(sum.values, step.values, sum.values.begin(), std::plus());
  }
  return sum;
}

Regressors category_of(const Variable& one) {
  const bool ordered = one.shape.form == Form::levels;
  const auto codes = codes_of(one);
  const auto literal = [&](std::size_t level) {
    if (one.built_in) return one.built_in->literals[level];
    return codes.empty() ? concat({"'", option_of(one, level), "'"}) : exactly(codes[level]);
  };
  Regressors all;
  for (std::size_t level = 1; level < one.levels.size(); ++level) {
    std::string options;
    for (auto at = level; at < (ordered ? one.levels.size() : level + 1); ++at)
      options += concat({options.empty() ? "" : ", ", literal(at)});
    const auto holds = [&](double value) {
      return value == double(level) || (ordered && value > double(level)) ? 1 : 0;
    };
    all.push_back(
        {concat({one.header, "=", one.levels[level]}),
         ordered ? concat({one.id, " in (", options, ")"}) : concat({one.id, " == ", options}),
         mapped(one.values, holds), true});
  }
  if (all.empty()) return {{one.header, concat({one.id, " != ", literal(0)}), one.values, true}};
  if (ordered) return {summed(one.header, all, one.values.size())};
  return all;
}

Regressors regressors_of(const Variable& one, const Sample& sample, const stats::Rows& training) {
  if (one.kind == Kind::category) return category_of(one);
  auto x = measurement_of(one);
  Regressors all;
  for (const double cut : one.cuts) all.push_back(compared(x, " > ", cut, std::greater()));
  if (one.shape.form == Form::cut)
    return all.empty() ? Regressors{cut_by_roc(x, sample, training)} : all;
  if (one.shape.form == Form::levels) {
    if (!all.empty()) return {summed(one.header, all, x.values.size())};
    x.discrete =
        std::ranges::all_of(x.values, [](double value) { return value == std::floor(value); });
  }
  all.push_back(std::move(x).in_column_unit());
  if (one.shape.is_spline()) {
    add_spline_terms(all, one.knots.empty() ? stats::spline_knots(picked(all[0].values, training),
                                                                  one.shape.knots)
                                            : one.knots);
  }
  return all;
}

}  // namespace

std::vector<double> on_its_scale(const Shape& shape, std::vector<double> values) {
  if (!shape.cap && !shape.is_logged()) return values;
  for (double& value : values) {
    value = std::min(value, shape.cap.value_or(value));
    if (shape.is_logged()) value = std::log(value + shape.shift);
  }
  return values;
}

std::string exactly(double value) {
  const text::Json digits(std::abs(value));
  return value < 0 ? concat({"(-", digits.text(), ")"}) : std::string(digits.text());
}

std::string option_of(const Variable& variable, std::size_t level) {
  const auto& name = variable.levels[level];
  return name.contains('\'') ? "level_" + cohort::whole(level) : name;
}

std::vector<double> codes_of(const Variable& variable) {
  std::vector<double> codes;
  for (const auto& level : variable.levels) {
    const auto number = findings::read_written_number(level);
    if (!number || number->limit || number->grouped || !number->unit.empty() ||
        number->value != std::floor(number->value) || std::abs(number->value) > 1e9)
      return {};
    codes.push_back(number->value);
  }
  return codes;
}

void Design::add(std::string name, Regressors regressors, stats::Indices reads, stats::Term term) {
  for (auto& regressor : regressors) {
    term.columns.push_back(columns.size());
    columns.push_back(std::move(regressor));
  }
  terms.push_back(std::move(term));
  names.push_back(std::move(name));
  variables.push_back(std::move(reads));
}

std::vector<stats::Values> Design::values() const {
  std::vector<stats::Values> all(columns.size());
  std::ranges::transform(columns, all.begin(), [](auto& one) { return stats::Values(one.values); });
  return all;
}

Design design_of(const Sample& sample, const stats::Indices& variables,
                 const stats::Rows& training) {
  Design design;
  for (const auto at : variables) {
    const auto& one = sample.variables[at];
    design.add(one.header, regressors_of(one, sample, training), {at},
               {.forced = one.shape.forced || one.role == Role::marker});
  }
  for (const auto [first, second] : sample.interactions) {
    const std::size_t a = std::ranges::find(variables, first) - variables.begin();
    const std::size_t b = std::ranges::find(variables, second) - variables.begin();
    if (std::max(a, b) == variables.size()) continue;
    Regressors products;
    for (const auto& left : picked(design.columns, design.terms[a].columns)) {
      for (auto right : picked(design.columns, design.terms[b].columns)) {
        std::ranges::transform(left.values, right.values, right.values.begin(), std::multiplies());
        products.push_back({concat({left.name, ":", right.name}),
                            concat({"(", left.formula, ") * (", right.formula, ")"}),
                            std::move(right.values), left.discrete && right.discrete,
                            left.curved || right.curved});
      }
    }
    design.add(concat({design.names[a], ":", design.names[b]}), std::move(products),
               {first, second}, {.needs = {a, b}});
  }
  return design;
}

}  // namespace gynrisk::regression_study
