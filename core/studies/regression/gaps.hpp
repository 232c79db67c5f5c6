#pragma once

#include <memory>
#include <vector>

#include "cohort/scored.hpp"
#include "studies/imputation/imputer.hpp"
#include "studies/regression/sample.hpp"

// A sample's blank cells, and their imputations. A sample without gaps is one completed table, so
// callers need not know whether anything was imputed.
namespace gynrisk::regression_study {

struct Gaps {
  /// Which of the problem's columns stands for an incomplete variable.
  struct Link {
    std::size_t variable;
    std::size_t column;
    /// The column has the variable's values times this; or for a category, one for each level.
    double factor = 1;
    std::vector<double> level_values;
  };

  /// Its rows are the sample's.
  imputation::ImputationProblem problem;
  std::shared_ptr<const imputation::FindingRules> rules;
  std::vector<Link> links;
  std::uint32_t tables = 0;
  /// Table after table and link after link, the variable's value in each row that is blank.
  std::vector<double> draws;
};

/// Imputes a sample's blanks from the outcome, the centre, the candidates and the table's other
/// findings. Where the findings' rules admit no donor, a cell gets a recorded value at random.
/// Throws Error `invalid_predictor` or `too_large_to_impute`.
void impute(const cohort::Cohort& cohort, const DevelopmentOptions& plan, Sample& sample,
            const cohort::Progress& progress);

std::uint32_t tables_of(const Sample& sample);

/// One of the completed tables, as a sample without gaps.
Sample completed(const Sample& sample, std::size_t table);

/// Some rows, imputed afresh from those rows alone. A column that has under five donors among them
/// keeps the sample's values.
Sample imputed_part(const Sample& sample, const stats::Rows& rows, std::uint32_t tables,
                    stats::Random& random);

/// Whether each row has an imputed value.
std::vector<bool> incomplete_rows(const Sample& sample);

}  // namespace gynrisk::regression_study
