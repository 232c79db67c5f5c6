#include "studies/regression/built_in_findings.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "cohort/scored.hpp"
#include "findings/reading.hpp"
#include "studies/regression/design.hpp"
#include "text/strings.hpp"

namespace gynrisk::regression_study {
namespace {

/// A finding's value in every row of the cohort: as recorded, derived or implied.
std::vector<double> resolved_values(const cohort::Cohort& cohort, const cohort::Recorded& recorded,
                                    std::size_t finding) {
  std::vector<double> values(cohort.rows());
  for_each_block(cohort, recorded, [&](std::size_t first, const findings::Resolved& resolved) {
    for (std::size_t at = 0; at < resolved.evaluation.rows(); ++at)
      values[first + at] = resolved.values[finding][at];
    return true;
  });
  return values;
}

/// The finding's value for each level of a category; empty unless each has one of its own.
std::vector<double> level_values(const Variable& one, const findings::Finding& finding) {
  std::vector<double> values;
  for (const auto& level : one.levels) {
    const auto reading = findings::read_value(finding, level);
    if (std::isnan(reading.value) || reading.side != 0 ||
        std::ranges::contains(values, reading.value))
      return {};
    values.push_back(reading.value);
  }
  return values;
}

bool has_kind_of(const Variable& one, const findings::Finding& finding) {
  if (one.kind == Kind::boolean) return finding.kind == findings::Kind::boolean;
  if (one.kind == Kind::category) return finding.kind != findings::Kind::number;
  return finding.kind == findings::Kind::number || finding.kind == findings::Kind::integer;
}

std::optional<BuiltIn> as_built_in(const cohort::Cohort& cohort, const cohort::Recorded& recorded,
                                   const cohort::Source& source, const Variable& one,
                                   const stats::Rows& rows) {
  const auto& finding = cohort.built_in()[source.finding];
  if (!has_kind_of(one, finding)) return std::nullopt;
  const auto of_level = level_values(one, finding);
  if (of_level.size() != one.levels.size()) return std::nullopt;
  const auto resolved = resolved_values(cohort, recorded, source.finding);
  for (std::size_t at = 0; at < rows.size(); ++at) {
    if (std::isnan(one.values[at])) continue;
    const double fitted = one.kind == Kind::category ? of_level[std::size_t(one.values[at])]
                                                     : one.values[at] * source.factor;
    const bool same = std::abs(resolved[rows[at]] - fitted) <= 1e-9 * std::abs(fitted);
    if (!same) return std::nullopt;
  }
  BuiltIn made{.alias = one.id, .unit = source.unit, .factor = source.factor, .values = of_level};
  for (const double value : of_level) {
    made.literals.push_back(finding.kind == findings::Kind::choice
                                ? text::concat({"'", finding.option_ids[std::size_t(value)], "'"})
                                : exactly(value));
  }
  return made;
}

}  // namespace

void use_built_in_findings(const cohort::Cohort& cohort, Sample& sample) {
  // The cohort owns the catalogue, and outlives what it has read of it.
  const std::shared_ptr<const findings::Catalogue> catalogue(std::shared_ptr<void>(),
                                                             &cohort.built_in());
  const auto& recorded = cohort.recorded(catalogue);
  for (auto& one : sample.variables) {
    if (one.role == Role::feature) continue;
    const auto column = cohort.table().column(one.header);
    const auto source = cohort.finding_in(column);
    const auto is_its_only_column = [&](const cohort::Source& other) {
      return other.finding == source->finding && other.column == column;
    };
    if (!source || std::ranges::none_of(recorded.sources, is_its_only_column)) continue;
    const auto& id = (*catalogue)[source->finding].id;
    if (id != one.id && std::ranges::contains(sample.variables, id, &Variable::id)) continue;
    one.built_in = as_built_in(cohort, recorded, *source, one, sample.rows);
    if (one.built_in) one.id = id;
  }
}

}  // namespace gynrisk::regression_study
