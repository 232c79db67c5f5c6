#include "studies/imputation/imputed_cohort.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "stats/summary.hpp"
#include "threshold.hpp"

namespace gynrisk::imputation {
namespace {

using cohort::Outcome;
using text::Json;

/// Some percentiles of a measurement, or the share of each of a finding's options.
Json spread_of(stats::Values values, double rows, const findings::Finding* finding) {
  if (values.empty()) return {};
  Json json;
  json.set("rows", rows);
  if (finding != nullptr && !finding->options.empty()) {
    return json.set(
        "shares", Json::list(finding->options, [&](const auto& option) {
          return Json(double(std::ranges::count(values, option.value)) / double(values.size()));
        }));
  }
  const auto ascending = stats::sorted(values);
  return json.set("percentiles", Json::list(std::array{0.1, 0.25, 0.5, 0.75, 0.9}, [&](double p) {
                    return Json(stats::quantile(ascending, p));
                  }));
}

}  // namespace

ImputedCohort::ImputedCohort(std::shared_ptr<const cohort::Cohort> cohort, CohortProblem problem,
                             const Imputer& imputer, std::vector<double> draws)
    : cohort_(std::move(cohort)),
      variables_(std::move(problem.variables)),
      gaps_(variables_.size()),
      gap_count_(imputer.chain().gap_count()),
      draws_(std::move(draws)) {
  std::size_t draw = 0;
  for (std::size_t at = 0; at < variables_.size(); ++at) {
    kinds_.push_back(problem.problem.columns[at].kind);
    const auto& readings = variables_[at].readings;
    for (const auto row : imputer.chain().gaps(at)) {
      const Gap gap{problem.rows[row], draw++};
      if (!readings || readings->states[gap.row] != cohort::State::missing) continue;
      for (std::size_t imputation = 0; imputation < imputations(); ++imputation) {
        if (std::isnan(drawn(gap, imputation))) continue;
        gaps_[at].push_back(gap);
        break;
      }
    }
  }
}

bool ImputedCohort::has_imputed_marker() const {
  for (std::size_t at = 0; at < variables_.size(); ++at) {
    if (variables_[at].is_marker && !gaps_[at].empty()) return true;
  }
  return false;
}

bool ImputedCohort::changes(const scoring::Model& model) const {
  for (std::size_t at = 0; at < variables_.size(); ++at) {
    if (gaps_[at].empty() || variables_[at].finding == nullptr) continue;
    const auto finding = model.catalogue->find(variables_[at].finding->id);
    if (finding && model.influences.contains(*finding)) return true;
  }
  return false;
}

/// A column that is wanted as plain numbers has a variable of its own, after any finding's.
std::optional<std::size_t> ImputedCohort::holder_of(const Wanted::Numbers& wanted) const {
  const auto held = cohort_->finding_in(wanted.column);
  for (auto at = variables_.size(); at-- > 0;) {
    const auto& [column, finding, factor, readings, is_marker, is_risk] = variables_[at];
    if (column != wanted.column || is_risk != wanted.is_risk || !readings) continue;
    if (finding == nullptr || (held && cohort_->built_in()[held->finding].id == finding->id))
      return gaps_[at].empty() ? std::nullopt : std::optional(at);
  }
  return std::nullopt;
}

cohort::Readings ImputedCohort::filled(std::size_t variable, std::size_t imputation,
                                       Delta delta) const {
  const auto& [column, finding, factor, readings, is_marker, is_risk] = variables_[variable];
  cohort::Readings made{readings->values, readings->states, readings->fault};
  const double highest = finding != nullptr ? finding->possible.highest : HUGE_VAL;
  for (const auto& gap : gaps_[variable]) {
    const double value = drawn(gap, imputation);
    if (std::isnan(value)) continue;
    const Outcome outcome = cohort_->outcomes()[gap.row];
    const bool scaled = is_marker && delta.only.value_or(outcome) == outcome;
    made.values[gap.row] = scaled ? std::fmin(value * delta.factor, highest) : value;
    made.states[gap.row] = cohort::State::read;
  }
  return made;
}

cohort::Cohort ImputedCohort::completed(std::size_t imputation, Delta delta) const {
  std::map<std::pair<std::size_t, std::string>, std::shared_ptr<const cohort::Readings>> readings;
  for (std::size_t at = 0; at < variables_.size(); ++at) {
    if (gaps_[at].empty() || variables_[at].finding == nullptr) continue;
    readings[{variables_[at].column, variables_[at].finding->id}] =
        std::make_shared<const cohort::Readings>(filled(at, imputation, delta));
  }
  return cohort_->with_readings(readings);
}

cohort::Readings ImputedCohort::numbers(const Wanted::Numbers& wanted, std::size_t imputation,
                                        Delta delta) const {
  const auto at = holder_of(wanted).value();
  auto readings = filled(at, imputation, delta);
  if (variables_[at].finding == nullptr) return readings;
  // The rounding also brings “>5000” back to its limit, where a column of numbers has it.
  for (double& value : readings.values) value = round_for_threshold(value / variables_[at].factor);
  return readings;
}

cohort::Tally ImputedCohort::incomplete_rows() const {
  std::vector<bool> seen(cohort_->rows());
  cohort::Tally tally;
  for (const auto& gaps : gaps_) {
    for (const auto& gap : gaps) {
      if (!seen[gap.row]) tally.add(cohort_->outcomes()[gap.row]);
      seen[gap.row] = true;
    }
  }
  return tally;
}

Json ImputedCohort::column_account(std::size_t variable) const {
  const auto& [column, finding, factor, readings, is_marker, is_risk] = variables_[variable];
  const auto of_outcome = [&](Outcome outcome) {
    std::vector<double> observed;
    for (std::size_t row = 0; row < cohort_->rows(); ++row) {
      if (cohort_->outcomes()[row] == outcome && !std::isnan(readings->values[row]))
        observed.push_back(readings->values[row]);
    }
    std::vector<double> imputed;
    double rows = 0;
    for (const auto& gap : gaps_[variable]) {
      if (cohort_->outcomes()[gap.row] != outcome) continue;
      ++rows;
      for (std::size_t at = 0; at < imputations(); ++at) imputed.push_back(drawn(gap, at));
    }
    std::erase_if(imputed, [](double value) { return std::isnan(value); });
    return Json()
        .set("observed", spread_of(observed, double(observed.size()), finding))
        .set("imputed", spread_of(imputed, rows, finding))
        .or_else("{}");
  };
  Json json;
  json.set("column", cohort_->table().names()[column])
      .set("logarithm", Json::flag(kinds_[variable] == stats::ImputedColumn::Kind::logarithm))
      .set("is_marker", Json::flag(is_marker))
      .set("events", of_outcome(Outcome::event))
      .set("non_events", of_outcome(Outcome::non_event));
  if (finding == nullptr) return json.set("unit", readings->unit);
  return json.set("unit", finding->units.empty() ? Json() : finding->units[0].spellings[0])
      .set("levels", Json::list(finding->options, [](const auto& one) { return Json(one.label); }));
}

Json ImputedCohort::account() const {
  std::vector<std::string> headers;
  Json columns;
  for (std::size_t at = 0; at < variables_.size(); ++at) {
    const auto& header = cohort_->table().names()[variables_[at].column];
    if (kinds_[at] != stats::ImputedColumn::Kind::context &&
        !std::ranges::contains(headers, header))
      headers.push_back(header);
    if (!gaps_[at].empty()) columns.push(column_account(at));
  }
  return Json()
      .set("imputations", imputations())
      .set("cycles", stats::ChainedEquations::cycles)
      .set("predicted_from", headers)
      .set("columns", columns.or_else("[]"));
}

}  // namespace gynrisk::imputation
