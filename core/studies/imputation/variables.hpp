#pragma once

#include <span>
#include <string>
#include <vector>

#include "cohort/cohort.hpp"
#include "scoring/model.hpp"
#include "studies/imputation/imputer.hpp"

namespace gynrisk::imputation {

/// What an analysis reads from a cohort.
struct Wanted {
  struct Numbers {
    std::size_t column;
    const cohort::Readings* readings;
    bool is_risk = false;
  };

  std::vector<const scoring::Model*> models;
  std::vector<Numbers> numbers;
  /// Columns such as the centre or the subtype. They predict, and are not imputed.
  std::vector<std::size_t> groupings;
  /// Further columns that may help to predict the gaps.
  std::vector<std::size_t> helpers;
};

/// What one of a problem's columns stands for.
struct Variable {
  /// The table's column.
  std::size_t column;
  /// Present for a finding, whose values are in its first unit: `factor` times the column's.
  const findings::Finding* finding = nullptr;
  double factor = 1;
  /// What was read, where the analysis uses it. Otherwise it only predicts the others.
  std::shared_ptr<const cohort::Readings> readings;
  /// Whether a not-at-random analysis scales its imputed values.
  bool is_marker = false;
  bool is_risk = false;
};

struct CohortProblem {
  ImputationProblem problem;
  /// One for each of the problem's columns.
  std::vector<Variable> variables;
  /// The cohort's rows that the problem's are: those with an outcome.
  std::vector<std::uint32_t> rows;
};

/// The outcome comes first, then the groupings, the findings in their catalogues' order, the other
/// numbers and the helpers. Findings that the table has and no model reads join as helpers too,
/// while there are under 25 columns. Throws Error `too_many_groups` for a helper of over 20 words.
CohortProblem problem_of(const cohort::Cohort& cohort, const Wanted& wanted, std::uint64_t seed);

}  // namespace gynrisk::imputation
