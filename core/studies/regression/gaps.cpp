#include "studies/regression/gaps.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "error.hpp"
#include "studies/imputation/variables.hpp"
#include "studies/regression/variables.hpp"
#include "text/strings.hpp"
#include "threshold.hpp"

namespace gynrisk::regression_study {
namespace {

using expression::is_missing;
using stats::ImputedColumn;
using stats::picked;

constexpr std::uint32_t usual_tables = 50;
constexpr double most_draws = 20e6;

imputation::CohortProblem problem_of_findings(const cohort::Cohort& cohort,
                                              const DevelopmentOptions& plan,
                                              const Sample& sample) {
  std::deque<cohort::Readings> readings;
  imputation::Wanted wanted;
  if (const auto centre = centre_column(cohort, plan)) wanted.groupings = {*centre};
  for (const auto& one : sample.variables) {
    if (!one.built_in) continue;
    const auto column = cohort.table().column(one.header);
    const auto& finding = cohort.built_in()[cohort.built_in().find(one.id).value()];
    if (finding.kind != findings::Kind::choice)
      wanted.numbers.push_back({column, &readings.emplace_back(cohort.numbers(column))});
  }
  auto made = imputation::problem_of(cohort, wanted, plan.seed);
  stats::Rows positions;
  for (const auto row : sample.rows)
    positions.push_back(
        std::uint32_t(std::ranges::lower_bound(made.rows, row) - made.rows.begin()));
  for (auto& column : made.problem.columns) column.values = picked(column.values, positions);
  return made;
}

/// A built-in finding is imputed as that finding, within its rules. Any other gets a column.
Gaps::Link link_for(const cohort::Cohort& cohort, const Sample& sample, std::size_t at,
                    imputation::CohortProblem& made) {
  const auto& one = sample.variables[at];
  auto& columns = made.problem.columns;
  for (std::size_t column = 0; column < made.variables.size(); ++column) {
    const auto& known = made.variables[column];
    if (known.finding == nullptr || known.column != cohort.table().column(one.header)) continue;
    if (one.built_in && known.finding->id == one.id)
      return {at, column, one.built_in->factor, one.built_in->values};
    // A second reading of the same cells would hold each imputed value to its first draw.
    columns[column].kind = ImputedColumn::Kind::context;
  }
  auto kind = ImputedColumn::Kind::number;
  if (one.kind == Kind::number) kind = stats::kind_by_skewness(one.values);
  if (one.kind == Kind::category && one.shape.form != Form::levels)
    kind = ImputedColumn::Kind::categories;
  columns.push_back({one.values, kind});
  return {at, columns.size() - 1};
}

/// Calls `visit(link, row)` for each blank cell, in the order of a table's draws.
void for_each_gap(const Gaps& gaps, auto visit) {
  for (const auto& link : gaps.links) {
    const auto& values = gaps.problem.columns[link.column].values;
    for (std::uint32_t row = 0; row < values.size(); ++row) {
      if (is_missing(values[row])) visit(link, row);
    }
  }
}

/// NaN if it is no value of the variable.
double in_variable(const Gaps::Link& link, double value) {
  if (link.level_values.empty()) return round_for_threshold(value / link.factor);
  const auto found = std::ranges::find(link.level_values, value);
  return found == link.level_values.end() ? NAN : double(found - link.level_values.begin());
}

/// Adds one table's draws. A cell that gets no value keeps the one that it has in the sample.
void draw_table(const Sample& sample, const stats::ChainedEquations& chain, stats::Random random,
                Gaps& gaps) {
  std::vector<std::vector<double>> table;
  const auto drawn = chain.draw(random);
  for (auto next = drawn.begin(); const auto& column : chain.columns()) {
    const auto rows = chain.gaps(table.size());
    auto& values = table.emplace_back(column.values);
    for (const auto row : rows) values[row] = *next++;
  }
  std::vector<double> cells(table.size());
  for_each_gap(gaps, [&](const Gaps::Link& link, std::uint32_t row) {
    double value = table[link.column][row];
    if (is_missing(value) && gaps.rules->bind(link.column)) {
      std::ranges::transform(table, cells.begin(), [&](auto& column) { return column[row]; });
      value = gaps.rules->settled(link.column, cells).value_or(NAN);
    }
    value = in_variable(link, value);
    const auto& one = sample.variables[link.variable];
    const bool fits = one.shape.is_logged() ? value + one.shape.shift > 0 : !is_missing(value);
    gaps.draws.push_back(fits ? value : one.values[row]);
  });
}

void fill(Sample& sample, const Gaps& gaps, std::size_t table) {
  auto next = gaps.draws.begin() + std::ptrdiff_t(table * (gaps.draws.size() / gaps.tables));
  for_each_gap(gaps, [&](const Gaps::Link& link, std::uint32_t row) {
    sample.variables[link.variable].values[row] = *next++;
  });
}

void draw_tables(Sample& sample, Gaps gaps, std::uint64_t seed, const cohort::Progress& progress) {
  const stats::ChainedEquations chain(gaps.problem.columns, gaps.rules.get());
  for (std::uint32_t table = 0; table < gaps.tables; ++table) {
    draw_table(sample, chain, stats::Random::for_replicate(seed, table), gaps);
    progress(double(table + 1) / gaps.tables);
  }
  fill(sample, gaps, 0);
  sample.gaps = std::make_shared<const Gaps>(std::move(gaps));
}

void fill_at_random(Variable& one, stats::Random& random) {
  const auto donors = one.recorded();
  if (donors.size() < stats::ChainedEquations::donors)
    refuse_column(one.header, "has under five values, too few to impute the others from");
  for (double& value : one.values) {
    if (is_missing(value)) value = donors[random.below(std::uint32_t(donors.size()))];
  }
}

std::vector<bool> rows_with_gaps(const Gaps& gaps) {
  std::vector<bool> found(gaps.problem.columns[0].values.size());
  for_each_gap(gaps, [&](const Gaps::Link& /*link*/, std::uint32_t row) { found[row] = true; });
  return found;
}

}  // namespace

void impute(const cohort::Cohort& cohort, const DevelopmentOptions& plan, Sample& sample,
            const cohort::Progress& progress) {
  const auto blanks_of = [](const Variable& one) {
    return double(std::ranges::count_if(one.values, is_missing));
  };
  if (std::ranges::none_of(sample.variables, blanks_of)) return;
  auto made = problem_of_findings(cohort, plan, sample);
  Gaps gaps;
  double blanks = 0;
  stats::Random random(plan.seed + 5);
  for (std::size_t at = 0; at < sample.variables.size(); ++at) {
    auto link = link_for(cohort, sample, at, made);
    if (blanks_of(sample.variables[at]) == 0) continue;
    blanks += blanks_of(sample.variables[at]);
    gaps.links.push_back(std::move(link));
    fill_at_random(sample.variables[at], random);
  }
  gaps.problem = std::move(made.problem);
  gaps.rules = std::make_shared<const imputation::FindingRules>(gaps.problem.placements,
                                                                gaps.problem.columns.size());
  const double incomplete =
      double(std::ranges::count(rows_with_gaps(gaps), true)) / double(sample.rows.size());
  gaps.tables =
      plan.imputations.value_or(std::max(usual_tables, std::uint32_t(std::ceil(100 * incomplete))));
  if (blanks * gaps.tables > most_draws) {
    throw Error(
        "too_large_to_impute",
        text::concat({"Blank cells times imputations may be 20 million at most, and here it is ",
                      cohort::whole(std::size_t(blanks)), " x ", cohort::whole(gaps.tables),
                      ". Choose fewer imputations or predictors."}));
  }
  draw_tables(sample, std::move(gaps), random.next(), progress);
}

std::uint32_t tables_of(const Sample& sample) { return sample.gaps ? sample.gaps->tables : 1; }

Sample completed(const Sample& sample, std::size_t table) {
  Sample made = sample;
  made.gaps = nullptr;
  if (sample.gaps) fill(made, *sample.gaps, table);
  return made;
}

Sample imputed_part(const Sample& sample, const stats::Rows& rows, std::uint32_t tables,
                    stats::Random& random) {
  Sample made = sample.part(rows);
  if (!sample.gaps) return made;
  Gaps gaps{sample.gaps->problem, sample.gaps->rules, sample.gaps->links, tables};
  for (auto& column : gaps.problem.columns) column.values = picked(column.values, rows);
  draw_tables(made, std::move(gaps), random.next(), [](double /*done*/) {});
  return made;
}

std::vector<bool> incomplete_rows(const Sample& sample) {
  return sample.gaps ? rows_with_gaps(*sample.gaps) : std::vector<bool>(sample.outcomes.size());
}

}  // namespace gynrisk::regression_study
