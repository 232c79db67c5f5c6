#pragma once

#include <span>
#include <vector>

#include "studies/pooling/centre_summary.hpp"
#include "studies/validation/evaluation.hpp"

// What keeps a summary from giving away a count of 1 to 4, directly or by subtraction. These rules
// reduce the risk, and guarantee nothing.
namespace gynrisk::pooling {

inline constexpr std::uint32_t least_count = 5;

constexpr bool is_small(std::int64_t count) {
  return count != 0 && count < least_count && -count < least_count;
}

/// Figures with what is needed to judge them, which never leaves.
struct Measured {
  Figures figures;
  /// The predictor has so few values that its AUC and fits would give away the count at each.
  bool is_coarse = false;
  bool has_small_step = false;
  /// The rows that calibration leaves out for want of a number.
  ByOutcome<std::uint32_t> unstated{};
};

Measured with_disclosure_facts(Figures figures, const validation::Evaluated& one);

/// The counts of one ranking of the patients that have been released so far, by outcome. The
/// difference between any two is a count too.
using Released = ByOutcome<std::vector<std::uint32_t>>;

/// Withholds a small number of patients with all that rests on it; a count of positives that is
/// near to none, to all or to one in `released`; and the fits that would give any of those away.
void withhold_small_counts(Measured& measured, Released& released);

/// `levels` ends with the patients who are in no level. A count is released for all the levels or
/// for none, since the others would give a withheld one away. `shares_ranking` says that another
/// predictor has released counts of the same ranking.
void withhold_in_subgroups(const Measured& whole, std::span<Measured> levels, bool shares_ranking,
                           SubgroupFigures& subgroup);

/// Each predictor's rows, less any that alone make it differ from another by 1 to 4 patients of an
/// outcome, overall or in a subgroup. The two totals would show how many lack a value.
std::vector<validation::Rows> rows_without_small_differences(
    const validation::Evaluation& evaluation, std::span<const cohort::Groups> subgroups);

/// The centre's own totals, if they or their differences from any predictor's are small.
void withhold_totals(CentreSummary& summary, std::span<const ByOutcome<std::uint32_t>> used);

}  // namespace gynrisk::pooling
