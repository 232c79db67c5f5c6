#include <algorithm>

#include "stats/pooling/random_effects.hpp"
#include "stats/tests/chi_square.hpp"
#include "studies/validation/analyses.hpp"
#include "studies/validation/figures.hpp"
#include "studies/validation/groups.hpp"
#include "studies/validation/performance.hpp"

namespace gynrisk::validation {
namespace {

using text::Json;

/// Whether the share that the test gets right in one outcome differs between the groups: by
/// Fisher's test, or by Pearson's where that table is too large or the imputations make it vary.
std::optional<double> p_of_equal_shares(std::span<const Evaluated> groups, bool of_events) {
  std::vector<stats::ContingencyTable> tables(groups[0].samples.size());
  for (const auto& group : groups) {
    for (std::size_t at = 0; at < tables.size(); ++at) {
      const auto [tp, fp, fn, tn] = two_by_two(group.samples[at], group.main_rule());
      tables[at].push_back(of_events ? std::vector{tp, fn} : std::vector{tn, fp});
    }
  }
  if (std::ranges::count(tables, tables[0]) == std::ssize(tables)) {
    if (const auto exact = fisher_if_small(tables[0])) return exact;
  }
  std::vector<stats::Test> tests;
  for (const auto& table : tables) {
    const auto test = stats::chi_square(table);
    if (!test) return std::nullopt;
    tests.push_back(test->pearson);
  }
  return stats::pooled_chi_square(tests).p;
}

}  // namespace

Json subgroups(const ValidationOptions& plan, const Evaluated& one, const cohort::Groups& groups) {
  const auto rows = rows_by_group(groups);
  std::vector<Evaluated> parts;
  std::vector<Performance> found;
  Json list;
  for (std::size_t group = 0; group < rows.size(); ++group) {
    auto part = one.on(rows[group]);
    auto performance = performance_of(plan, part, Calibrate::yes);
    // Rows without a group come last, and are in no test.
    if (group == groups.names.size()) {
      if (!part.rows().empty()) list.push(performance.json);
      break;
    }
    list.push(performance.json.set("group", groups.names[group]));
    parts.push_back(std::move(part));
    found.push_back(std::move(performance));
  }
  const auto p_of_equal = [&](stats::Scale scale, auto figure_of) {
    std::vector<std::optional<stats::Estimate>> estimates(found.size());
    std::ranges::transform(found, estimates.begin(), figure_of);
    return stats::homogeneity_test(estimates, scale).transform([](auto test) { return test.p; });
  };
  Json p;
  p.set("auc", p_of_equal(stats::Scale::natural, [](auto& in) { return in.auc; }))
      .set("observed_expected",
           p_of_equal(stats::Scale::log, [](auto& in) { return in.calibration.observed_expected; }))
      .set("in_the_large",
           p_of_equal(stats::Scale::natural, [](auto& in) { return in.calibration.in_the_large; }))
      .set("slope",
           p_of_equal(stats::Scale::natural, [](auto& in) { return in.calibration.slope; }));
  if (parts.size() > 1)
    p.set("sensitivity", p_of_equal_shares(parts, true))
        .set("specificity", p_of_equal_shares(parts, false));
  return Json().set("groups", list.or_else("[]")).set("p", p.or_else("{}"));
}

}  // namespace gynrisk::validation
