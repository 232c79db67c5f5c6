#include "studies/regression/survey.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "error.hpp"
#include "stats/regression/correlations.hpp"
#include "studies/regression/outliers.hpp"
#include "studies/regression/sample_size.hpp"
#include "studies/regression/variables.hpp"
#include "studies/validation/figures.hpp"

namespace gynrisk::regression_study {
namespace {

using cohort::Cohort;
using cohort::Outcome;
using expression::is_missing;
using stats::picked;
using text::Json;

Json tally_where(const Cohort& cohort, auto holds) {
  cohort::Tally tally;
  for (std::size_t row = 0; row < cohort.rows(); ++row) {
    if (holds(row)) tally.add(cohort.outcomes()[row]);
  }
  return validation::json_of(tally);
}

/// Spearman's correlations, strongest first. Categories have none, and features are left to mRMR.
Json correlations_of(const std::vector<Read>& chosen, const stats::Rows& rows) {
  std::vector<std::vector<double>> columns;
  std::vector<std::string> names;
  for (const auto& read : chosen) {
    const auto& one = read.variable;
    if (one.kind == Kind::category || one.role == Role::feature) continue;
    columns.push_back(picked(one.values, rows));
    names.push_back(one.header);
  }
  if (rows.size() < 3 || names.size() < 2 || names.size() > most_unpenalised) return {};
  const stats::Correlations all(std::vector<stats::Values>(columns.begin(), columns.end()),
                                stats::Correlations::Method::spearman);
  std::multimap<double, Json> pairs;
  for (std::size_t a = 0; a < names.size(); ++a) {
    for (std::size_t b = a + 1; b < names.size(); ++b) {
      if (const auto r = all.between(a, b))
        pairs.emplace(-std::abs(*r),
                      Json().set("first", names[a]).set("second", names[b]).set("r", r));
    }
  }
  return Json::list(pairs, [](const auto& pair) { return pair.second; });
}

/// A survey is for choices that are still being made, so it goes on where building would refuse.
std::optional<Sample> sample_if_possible(const Cohort& cohort, const DevelopmentOptions& plan,
                                         const std::vector<Read>& chosen) {
  try {
    return read_sample(cohort, plan, chosen);
  } catch (const Error& error) {
    if (error.code() != "invalid_predictor" && error.code() != "one_outcome") throw;
    return std::nullopt;
  }
}

Json form_name(const Variable& one) {
  constexpr std::array names{"number", "number", "category", "levels",
                             "log",    "spline", "cut",      "log_spline"};
  return one.kind == Kind::number ? Json(names[std::size_t(one.shape.form)]) : Json();
}

}  // namespace

Json survey(const Cohort& cohort, const DevelopmentOptions& plan,
            std::span<const scoring::Model* const> compared) {
  const auto chosen = read_chosen(cohort, plan);
  const auto losses = losses_of(cohort, plan, chosen);
  const auto sample = sample_if_possible(cohort, plan, chosen);
  Json columns;
  for (const auto& header : cohort.table().names()) {
    const auto found =
        std::ranges::find(chosen, header, [](auto& one) { return one.variable.header; });
    const bool used = found != chosen.end();
    const auto read = used ? *found : read_variable(cohort, {header}, Role::predictor);
    const auto& one = read.variable;
    const auto lacks = [&](std::size_t row) {
      return one.kind != Kind::text && is_missing(one.values[row]);
    };
    columns.push(
        Json()
            .set("column", header)
            .set("kind", std::array{"number", "boolean", "category", "text"}[std::size_t(one.kind)])
            .set("role",
                 used ? std::array{"predictor", "marker", "feature"}[std::size_t(one.role)] : "")
            .set("passed_over", why_passed_over(cohort, plan, one))
            .set("form",
                 used && sample ? form_name(sample->variables[found - chosen.begin()]) : Json())
            .set("levels", one.levels)
            .set("fault", read.fault)
            .set("censored", one.censored)
            .set("missing", tally_where(cohort, lacks))
            .set("cost", tally_where(cohort, [&](auto row) {
                   return lacks(row) && costs_row(plan, read, row) &&
                          losses[row] == (used ? 1U : 0U);
                 })));
  }
  const auto is_used = [&](auto row) {
    return losses[row] == 0 && cohort.outcomes()[row] != Outcome::unknown;
  };
  const auto is_complete = [&](auto row) {
    return std::ranges::none_of(chosen,
                                [&](auto& one) { return is_missing(one.variable.values[row]); });
  };
  auto complete = usable_rows(cohort, plan, chosen);
  std::erase_if(complete, std::not_fn(is_complete));
  return validation::with_gate({}, cohort, gate_of(cohort, plan, chosen).read(compared))
      .set("columns", columns)
      .set("used", tally_where(cohort, is_used))
      .set("left_out", tally_where(cohort, [&](auto row) { return !is_used(row); }))
      .set("to_impute",
           plan.imputes()
               ? tally_where(cohort, [&](auto row) { return is_used(row) && !is_complete(row); })
               : Json())
      .set("size", sample ? size_needed(*sample, plan) : Json())
      .set("outliers", sample ? validation::json_of(outlier_cautions(cohort, *sample)) : Json())
      .set("correlations", correlations_of(chosen, complete).or_else("[]"));
}

}  // namespace gynrisk::regression_study
