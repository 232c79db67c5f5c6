#include "studies/regression/sample.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "error.hpp"
#include "expression/formula.hpp"
#include "findings/written_number.hpp"
#include "studies/regression/built_in_findings.hpp"
#include "studies/regression/forms.hpp"
#include "studies/regression/variables.hpp"
#include "text/strings.hpp"

namespace gynrisk::regression_study {
namespace {

using cohort::Cohort;
using cohort::Outcome;
using expression::is_missing;
using stats::picked;
using text::concat;
using text::in_quotes;

constexpr std::size_t most_parameters = 500;

void check_form(const Variable& one, const DevelopmentOptions& plan) {
  const auto& [form, cap, knots, forced, shift] = one.shape;
  if (one.kind != Kind::number && (cap || !one.cuts.empty() || form >= Form::log))
    refuse_column(one.header, "is not a measurement, so it takes no cap, log, spline or cut point");
  if (one.kind == Kind::category && form == Form::number)
    refuse_column(one.header, "is not a column of numbers");
  if (one.shape.is_logged() &&
      (cap.value_or(1) <= 0 || std::ranges::any_of(one.values, [](double x) { return x <= 0; })))
    refuse_column(one.header, "has values of 0 or less, which have no logarithm");
  if (plan.method == Method::recommended && form == Form::cut && one.cuts.empty())
    refuse_column(one.header,
                  "needs its cut points given: the recommended method does not search for them");
}

/// A level that no row has would leave the reference, or a coefficient, without patients.
void drop_empty_levels(Variable& one) {
  if (one.kind != Kind::category || one.shape.form == Form::levels) return;
  const auto recorded = one.recorded();
  const std::set<double> present(recorded.begin(), recorded.end());
  one.levels = picked(one.levels, stats::Indices(present.begin(), present.end()));
  for (double& value : one.values) {
    if (!is_missing(value)) value = double(std::distance(present.begin(), present.find(value)));
  }
}

/// `>500` is over a cut point at 500, as the calculator reads it.
void step_past_limits(const Cohort& cohort, const stats::Rows& rows, Variable& one) {
  const auto column = cohort.table().column(one.header);
  for (std::size_t at = 0; at < rows.size(); ++at) {
    one.values[at] = findings::past_its_limit(one.values[at], cohort.cell(rows[at], column).text);
  }
}

Variable on_rows(const Cohort& cohort, const DevelopmentOptions& plan, Read read,
                 const stats::Rows& rows) {
  auto one = std::move(read.variable);
  one.values = picked(one.values, rows);
  check_form(one, plan);
  drop_empty_levels(one);
  if (plan.method == Method::giannella && one.kind == Kind::number &&
      one.shape.form == Form::automatic)
    one.shape.form = Form::cut;
  if (one.censored > 0 && (one.shape.form == Form::cut || !one.cuts.empty()))
    step_past_limits(cohort, rows, one);
  if (one.role == Role::feature && !plan.second_reader.empty())
    one.second_reader =
        picked(cohort.numbers(cohort.table().column(one.header + plan.second_reader)).values, rows);
  return one;
}

void read_classes(const Cohort& cohort, Sample& sample) {
  const auto& groups = cohort.outcome_groups();
  const auto codes = picked(groups.codes, sample.rows);
  std::vector<std::uint32_t> order;
  for (const auto meaning : {Outcome::non_event, Outcome::event}) {
    sample.non_event_classes = order.size();
    for (std::uint32_t at = 0; at < groups.names.size(); ++at) {
      if (cohort.outcome_meanings()[at] == meaning && std::ranges::contains(codes, at))
        order.push_back(at);
    }
  }
  if (order.size() > 12) refuse_column(cohort.choices().outcome, "has more than 12 outcomes");
  sample.class_names = picked(groups.names, order);
  for (const auto code : codes)
    sample.classes.push_back(std::uint8_t(std::ranges::find(order, code) - order.begin()));
}

void name_variables(Sample& sample) {
  std::set<std::string> taken{"radscore", "fitted", "risk", "score", "category", "intercept"};
  for (auto& one : sample.variables) {
    auto stem = expression::is_name(one.header) ? one.header : underscored(one.header);
    if (!expression::is_name(stem)) stem.insert(0, "x");
    one.id = stem;
    for (std::size_t copy = 2; !taken.insert(one.id).second; ++copy)
      one.id = concat({stem, "_", cohort::whole(copy)});
  }
}

}  // namespace

std::vector<double> Variable::recorded() const {
  auto all = values;
  std::erase_if(all, is_missing);
  return all;
}

std::size_t Variable::parameters() const {
  if (shape.is_spline()) return shape.knots - 1;
  if (shape.form == Form::levels) return 1;
  return std::max({std::size_t{2}, levels.size(), cuts.size() + 1}) - 1;
}

Sample Sample::part(const stats::Rows& chosen) const {
  Sample made = *this;
  made.gaps = nullptr;
  const auto narrow = [&](auto& list) {
    if (!list.empty()) list = picked(list, chosen);
  };
  for (auto& one : made.variables) {
    narrow(one.values);
    narrow(one.second_reader);
  }
  narrow(made.outcomes);
  narrow(made.centres);
  narrow(made.rows);
  narrow(made.classes);
  return made;
}

stats::Rows Sample::every_row() const { return stats::first_rows(outcomes.size()); }

std::size_t Sample::rarer() const {
  return std::min(std::ranges::count(outcomes, 0), std::ranges::count(outcomes, 1));
}

std::size_t Sample::parameters() const {
  std::size_t count = 0;
  for (const auto& one : variables) count += one.parameters();
  for (const auto [first, second] : interactions)
    count += variables[first].parameters() * variables[second].parameters();
  return count * (std::max<std::size_t>(class_names.size(), 2) - 1);
}

Sample read_sample(const Cohort& cohort, const DevelopmentOptions& plan, std::vector<Read> chosen) {
  const auto features = std::size_t(
      std::ranges::count(chosen, Role::feature, [](auto& one) { return one.variable.role; }));
  if (chosen.empty() || (plan.method == Method::li && features == 0))
    throw Error("invalid_predictor", "There is no column to build a model from.");
  if (plan.method != Method::lasso && chosen.size() - features > most_unpenalised)
    throw Error("invalid_predictor", "More than 200 candidates need the method lasso or li.");

  Sample sample{.rows = usable_rows(cohort, plan, chosen)};
  for (const auto row : sample.rows)
    sample.outcomes.push_back(cohort.outcomes()[row] == Outcome::event ? 1 : 0);
  if (sample.rarer() == 0) {
    const auto gaps = [](const Read& one) {
      return std::ranges::count_if(one.variable.values, is_missing);
    };
    const auto& worst = *std::ranges::max_element(chosen, {}, gaps);
    throw Error("one_outcome",
                concat({"The ", cohort::whole(sample.rows.size()),
                        " rows with every predictor do not hold both outcomes.",
                        gaps(worst) > 0 ? concat({" ", in_quotes(worst.variable.header),
                                                  " lacks the most. ", worst.fault})
                                        : ""}));
  }
  for (auto& read : chosen)
    sample.variables.push_back(on_rows(cohort, plan, std::move(read), sample.rows));
  const auto position = [&](const std::string& header) {
    const auto found = std::ranges::find(sample.variables, header, &Variable::header);
    if (found == sample.variables.end() || found->role == Role::feature)
      refuse_column(header, "is in an interaction, and so must be a predictor");
    return std::size_t(found - sample.variables.begin());
  };
  for (const auto& [first, second] : plan.interactions)
    sample.interactions.push_back({position(first), position(second)});
  if (const auto centre = centre_column(cohort, plan))
    sample.centres = picked(cohort.groups(*centre).codes, sample.rows);
  if (plan.method == Method::recommended) choose_forms(sample);
  if (plan.method == Method::multinomial) read_classes(cohort, sample);
  if (const auto count = sample.parameters() - features;
      plan.method != Method::lasso && count > most_parameters)
    throw Error("invalid_predictor",
                concat({"These candidates make ", cohort::whole(count),
                        " parameters, and the limit is 500. Leave some out, merge categories, or "
                        "choose the method lasso."}));
  name_variables(sample);
  use_built_in_findings(cohort, sample);
  return sample;
}

}  // namespace gynrisk::regression_study
