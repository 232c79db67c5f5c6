#include <algorithm>
#include <array>
#include <cmath>

#include "stats/summary.hpp"
#include "stats/tests/chi_square.hpp"
#include "stats/tests/lilliefors.hpp"
#include "stats/tests/mann_whitney.hpp"
#include "stats/tests/welch_t.hpp"
#include "studies/validation/analyses.hpp"
#include "studies/validation/figures.hpp"
#include "studies/validation/groups.hpp"

namespace gynrisk::validation {
namespace {

using cohort::Cohort;
using cohort::Groups;
using cohort::Outcome;
using text::Json;

/// A column of numbers with no more values than this is a scale, and is counted.
constexpr std::size_t most_steps = 5;

/// No least or greatest value, since each is one patient's.
Json group_json(stats::Values values) {
  const auto found = stats::summary(values);
  if (!found) return Json().set("n", 0);
  return Json()
      .set("n", found->n)
      .set("mean", found->mean)
      .set("sd", found->standard_deviation)
      .set("median", found->median)
      .set("lower_quartile", found->lower_quartile)
      .set("upper_quartile", found->upper_quartile)
      .set("normality", json_of(stats::lilliefors(values)));
}

Json measured(const Cohort& cohort, stats::Values values) {
  std::vector<double> events;
  std::vector<double> others;
  cohort::Tally absent;
  for (std::size_t row = 0; row < cohort.rows(); ++row) {
    const auto outcome = cohort.outcomes()[row];
    if (outcome == Outcome::unknown) continue;
    if (std::isnan(values[row])) {
      absent.add(outcome);
    } else {
      (outcome == Outcome::event ? events : others).push_back(values[row]);
    }
  }
  events = stats::sorted(events);
  others = stats::sorted(others);
  return Json()
      .set("missing", json_of(absent))
      .set("events", group_json(events))
      .set("non_events", group_json(others))
      .set("t", json_of(stats::welch_t(events, others)))
      .set("mann_whitney", json_of(stats::mann_whitney(events, others)));
}

Json counted(const Cohort& cohort, const Groups& groups) {
  stats::ContingencyTable table(2, std::vector<std::uint32_t>(groups.names.size()));
  cohort::Tally absent;
  for (std::size_t row = 0; row < cohort.rows(); ++row) {
    const auto outcome = cohort.outcomes()[row];
    if (outcome == Outcome::unknown) continue;
    if (groups.codes[row] == Groups::none) {
      absent.add(outcome);
    } else {
      ++table[outcome == Outcome::event ? 0 : 1][groups.codes[row]];
    }
  }
  const auto totals = stats::margins(table).rows;
  Json levels;
  for (std::size_t at = 0; at < groups.names.size(); ++at) {
    levels.push(Json()
                    .set("level", groups.names[at])
                    .set("events", table[0][at])
                    .set("non_events", table[1][at])
                    .set("share_of_events", table[0][at] / double(totals[0]))
                    .set("share_of_non_events", table[1][at] / double(totals[1])));
  }
  Json json;
  json.set("missing", json_of(absent)).set("levels", levels.or_else("[]"));
  if (const auto test = stats::chi_square(table)) {
    json.set("chi_square", json_of(test->pearson))
        .set("yates", json_of(test->yates))
        .set("smallest_expected", test->smallest_expected)
        .set("fisher", fisher_if_small(table));
  }
  return json;
}

/// A finding is shown as it was understood: in its first unit, and by its options' labels.
Json of_finding(const Cohort& cohort, const findings::Finding& finding, stats::Values values) {
  if (finding.options.empty())
    return measured(cohort, values)
        .set("unit", finding.units.empty() ? Json() : finding.units[0].spellings[0]);
  return counted(cohort, groups_of_finding(finding, values));
}

Json of_column(const PreparedValidation& study, std::size_t column) {
  const auto& cohort = *study.cohort;
  const auto marker = std::ranges::find_if(
      study.predictors, [&](const auto& one) { return one.column == column && !one.is_risk; });
  const bool is_marker = marker != study.predictors.end();
  const auto fresh = is_marker ? cohort::Readings() : cohort.numbers(column);
  const auto& numbers = is_marker ? marker->readings : fresh;
  std::vector<double> distinct;
  std::size_t read = 0;
  for (const double value : numbers.values) {
    if (std::isnan(value)) continue;
    ++read;
    if (distinct.size() <= most_steps && !std::ranges::contains(distinct, value))
      distinct.push_back(value);
  }
  const bool is_scale =
      distinct.size() <= most_steps && (distinct.size() <= 2 || 2 * distinct.size() <= read);
  if (!numbers.remarks.of_words() && !is_scale) return measured(cohort, numbers.values);
  const auto groups = cohort.categories(column, numbers).groups;
  // In a small table even a scale may have a single row to a value.
  if (groups.names.size() > most_steps) (void)few_groups(cohort, cohort.table().names()[column]);
  return counted(cohort, groups);
}

}  // namespace

Json baseline(const PreparedValidation& study) {
  const auto& cohort = *study.cohort;
  const auto& table = cohort.table();
  std::vector<std::size_t> columns;
  std::map<std::size_t, std::pair<const findings::Finding*, stats::Values>> findings;
  for (const auto& predictor : study.predictors) {
    if (predictor.column) {
      if (!predictor.is_risk && predictor.roc) columns.push_back(*predictor.column);
      continue;
    }
    const auto& model = *predictor.scored->model;
    for (const auto& source : cohort.recorded(model.catalogue).sources) {
      const auto& finding = (*model.catalogue)[source.finding];
      if (!source.column || !model.sources.contains(source.finding) ||
          finding.kind == findings::Kind::time)
        continue;
      findings[*source.column] = {&finding, source.readings.values};
      columns.push_back(*source.column);
    }
  }
  std::ranges::sort(columns);
  columns.erase(std::ranges::unique(columns).begin(), columns.end());
  if (study.plan.baseline) {
    columns.clear();
    for (const auto& name : *study.plan.baseline) columns.push_back(table.column(name));
  }
  return Json::list(columns,
                    [&](std::size_t column) {
                      const auto known = findings.find(column);
                      Json json = known == findings.end() ? of_column(study, column)
                                                          : of_finding(cohort, *known->second.first,
                                                                       known->second.second);
                      return json.set("column", table.names()[column]);
                    })
      .or_else("[]");
}

}  // namespace gynrisk::validation
