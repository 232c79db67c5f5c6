#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "stats/imputation/rubin.hpp"
#include "studies/imputation/imputed_cohort.hpp"
#include "studies/validation/sample.hpp"
#include "studies/validation/study.hpp"

// Every analysis takes a predictor as a list of samples, one for each completed table, and pools
// what it finds in them. Without imputation the list has one sample, and pooling changes nothing.
namespace gynrisk::validation {

using Rows = std::vector<std::uint32_t>;

struct Evaluated {
  /// As recorded, for what it is called and how it was chosen.
  const cohort::Predictor* predictor;
  /// They all have the same rows. There is one if nothing that it reads was imputed.
  std::vector<Sample> samples;
  /// The cut-offs at which it is reported.
  std::vector<Rule> rules;
  std::vector<std::pair<std::string, cohort::Tally>> left_out;

  [[nodiscard]] std::span<const std::uint32_t> rows() const { return samples[0].rows; }
  [[nodiscard]] bool has_curve() const { return samples[0].roc != nullptr; }
  [[nodiscard]] stats::OutcomeCounts outcomes() const;
  /// Its sample in a table that may be one of more.
  [[nodiscard]] const Sample& in_table(std::size_t table) const {
    return samples[table % samples.size()];
  }

  /// The first that was chosen; else the model's own, the clinical one or the first threshold; else
  /// Youden's. It needs `has_curve` of the whole.
  [[nodiscard]] const Rule& main_rule() const;
  /// Who is treated at a decision threshold: by the risk, or else by the main rule. Nothing if that
  /// is Youden's, which no clinic uses.
  [[nodiscard]] std::optional<Rule> rule_at(double threshold) const;

  /// On some rows, rising. The rules stay those of the whole.
  [[nodiscard]] Evaluated on(std::span<const std::uint32_t> some) const;

  [[nodiscard]] auto each(auto of_sample) const {
    std::vector<decltype(of_sample(samples[0]))> all;
    all.reserve(samples.size());
    for (const auto& sample : samples) all.push_back(of_sample(sample));
    return all;
  }
};

/// Rubin's rules over the tables, which have this many rows. Empty if any table has no estimate.
std::optional<stats::RubinEstimate> pooled(std::span<const std::optional<stats::Estimate>> tables,
                                           stats::Scale scale, std::size_t rows);
std::optional<stats::RubinEstimate> pooled(const auto& tables, stats::Scale scale, std::size_t rows,
                                           auto estimate_of) {
  std::vector<std::optional<stats::Estimate>> all;
  all.reserve(tables.size());
  for (const auto& table : tables) all.emplace_back(estimate_of(table));
  return pooled(all, scale, rows);
}

/// The mean over the tables, for a figure that has no interval.
double mean_over(const auto& tables, auto value_of) {
  double sum = 0;
  for (const auto& table : tables) sum += double(value_of(table));
  return sum / double(tables.size());
}

struct Evaluation {
  const PreparedValidation* study;
  std::vector<Evaluated> predictors;
  /// Present if any value that a predictor reads was imputed.
  std::shared_ptr<const imputation::ImputedCohort> imputed;
};

/// Each predictor on the rows in which it was recorded. It keeps views of the study.
Evaluation as_recorded(const PreparedValidation& study);

/// The columns behind the study's predictors, and those that help to predict them. Throws Error
/// `too_large_to_impute` if the completed tables would not fit in memory.
imputation::CohortProblem imputation_problem(const PreparedValidation& study);

/// Each predictor in every completed table, on the rows that have a result in all of them.
Evaluation with_imputations(const PreparedValidation& study,
                            const std::shared_ptr<const imputation::ImputedCohort>& imputed,
                            const cohort::Progress& progress, imputation::Delta delta = {});

/// One of the above, as the plan asks. `draws` are every imputation's, or empty to draw them here.
Evaluation evaluate(const PreparedValidation& study, std::vector<double> draws,
                    const cohort::Progress& progress);

}  // namespace gynrisk::validation
