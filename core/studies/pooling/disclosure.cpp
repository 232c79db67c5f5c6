#include "studies/pooling/disclosure.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>

namespace gynrisk::pooling {
namespace {

using validation::Rows;

/// With more values than this, the counts at each are too many unknowns for the figures released.
constexpr std::size_t most_coarse_steps = 12;

void withhold_calibration(Figures& figures) {
  figures.calibration_withheld = figures.calibration_withheld || figures.expected;
  figures.expected.reset();
  figures.observed_expected = figures.in_the_large = figures.slope = std::nullopt;
}

void withhold_fits(Figures& figures) {
  figures.auc_withheld = figures.auc_withheld || figures.auc;
  figures.auc.reset();
  withhold_calibration(figures);
}

bool is_near_any(std::uint32_t count, std::span<const std::uint32_t> others) {
  return std::ranges::any_of(others,
                             [&](auto other) { return is_small(std::int64_t(count) - other); });
}

bool splits_off_few(const Measured& level, std::size_t outcome) {
  const auto& figures = level.figures;
  return !figures.positives.empty() && is_near_any(figures.positives[0][outcome]->count,
                                                   std::array{0U, *figures.patients[outcome]});
}

/// Removes from `rows` what it has beyond `other` in a cell where that is little. A cell is an
/// outcome and a group. True if any row went.
bool trim_towards(Rows& rows, const Rows& other, auto cell_of, std::size_t cells) {
  Rows extra;
  std::ranges::set_difference(rows, other, std::back_inserter(extra));
  if (extra.empty()) return false;
  const auto counts = [&](const Rows& some) {
    std::vector<std::int64_t> all(cells);
    for (const auto row : some) ++all[cell_of(row)];
    return all;
  };
  const auto [own, theirs, beyond] = std::tuple(counts(rows), counts(other), counts(extra));
  // Only where the other's rows lie within its own is the difference a count of patients. Where the
  // other has under five, its total is withheld.
  return std::erase_if(rows, [&](auto row) {
           const auto cell = cell_of(row);
           return is_small(beyond[cell]) && own[cell] - theirs[cell] == beyond[cell] &&
                  theirs[cell] >= least_count && std::ranges::binary_search(extra, row);
         }) > 0;
}

}  // namespace

Measured with_disclosure_facts(Figures figures, const validation::Evaluated& one) {
  Measured made{std::move(figures)};
  std::map<double, ByOutcome<std::uint32_t>> steps;
  const auto& sample = one.samples[0];
  for (std::size_t at = 0; at < sample.rows.size() && steps.size() <= most_coarse_steps; ++at)
    ++steps[sample.scores[at]][sample.outcomes[at]];
  made.is_coarse = steps.size() <= most_coarse_steps;
  made.has_small_step = made.is_coarse && std::ranges::any_of(steps, [](const auto& step) {
                          return is_small(step.second[0]) || is_small(step.second[1]);
                        });
  for (std::size_t at = 0; at < sample.rows.size(); ++at)
    made.unstated[sample.outcomes[at]] += sample.is_stated(at) ? 0 : 1;
  return made;
}

void withhold_small_counts(Measured& measured, Released& released) {
  auto& figures = measured.figures;
  if (measured.has_small_step) withhold_fits(figures);
  for (std::size_t outcome = 0; outcome < 2; ++outcome) {
    const auto patients = *figures.patients[outcome];
    if (is_small(patients)) {
      figures.patients[outcome].reset();
      for (auto& at_cut_off : figures.positives) at_cut_off[outcome].reset();
      withhold_fits(figures);
      continue;
    }
    auto& known = released[outcome];
    known.insert(known.end(), {0, patients});
    for (auto& at_cut_off : figures.positives) {
      if (is_near_any(at_cut_off[outcome]->count, known)) {
        at_cut_off[outcome].reset();
      } else {
        known.push_back(at_cut_off[outcome]->count);
      }
    }
    // O:E and its standard error give the numbers of patients who have a stated risk.
    const auto stated = patients - measured.unstated[outcome];
    if (is_near_any(stated, known)) withhold_calibration(figures);
    if (figures.expected) known.push_back(stated);
  }
}

void withhold_in_subgroups(const Measured& whole, std::span<Measured> levels, bool shares_ranking,
                           SubgroupFigures& subgroup) {
  subgroup.withheld = std::ranges::any_of(levels, [](const Measured& level) {
    return is_small(*level.figures.patients[0]) || is_small(*level.figures.patients[1]);
  });
  if (subgroup.withheld) return;
  for (std::size_t outcome = 0; outcome < 2 && !whole.figures.positives.empty(); ++outcome) {
    if (!shares_ranking && whole.figures.positives[0][outcome] &&
        std::ranges::none_of(levels, [&](auto& level) { return splits_off_few(level, outcome); }))
      continue;
    for (auto& level : levels) level.figures.positives[0][outcome].reset();
  }
  const bool any_small_step = std::ranges::any_of(levels, &Measured::has_small_step);
  for (auto& level : levels) {
    if (level.has_small_step || (whole.is_coarse && any_small_step)) withhold_fits(level.figures);
    if (whole.unstated != ByOutcome<std::uint32_t>{}) withhold_calibration(level.figures);
  }
}

std::vector<Rows> rows_without_small_differences(const validation::Evaluation& evaluation,
                                                 std::span<const cohort::Groups> subgroups) {
  const auto& outcomes = evaluation.study->cohort->outcomes();
  std::vector<Rows> all;
  all.reserve(evaluation.predictors.size());
  for (const auto& one : evaluation.predictors)
    all.emplace_back(one.rows().begin(), one.rows().end());
  const auto trim = [&](Rows& rows, const Rows& other) {
    const auto outcome_of = [&](auto row) { return std::size_t(outcomes[row]); };
    bool trimmed = trim_towards(rows, other, outcome_of, 2);
    for (const auto& groups : subgroups) {
      const auto count = groups.names.size();
      const auto cell_of = [&](auto row) {
        return 2 * std::min<std::size_t>(groups.codes[row], count) + outcome_of(row);
      };
      if (count > 0 && trim_towards(rows, other, cell_of, 2 * count + 2)) trimmed = true;
    }
    return trimmed;
  };
  for (bool trimmed = true; trimmed;) {
    trimmed = false;
    for (auto& rows : all) {
      for (const auto& other : all) trimmed = trim(rows, other) || trimmed;
    }
  }
  return all;
}

void withhold_totals(CentreSummary& summary, std::span<const ByOutcome<std::uint32_t>> used) {
  const auto is_safe = [&](const ByOutcome<std::uint32_t>& counts,
                           const ByOutcome<std::uint32_t>& other) {
    return !is_near_any(counts[0], std::array{0U, other[0]}) &&
           !is_near_any(counts[1], std::array{0U, other[1]});
  };
  const auto patients = *summary.patients;
  if (!std::ranges::all_of(used, [&](auto& counts) { return is_safe(patients, counts); }))
    summary.patients.reset();
  if (summary.incomplete && !(summary.patients && is_safe(*summary.incomplete, patients)))
    summary.incomplete.reset();
}

}  // namespace gynrisk::pooling
