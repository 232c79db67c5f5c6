#pragma once

#include <string>
#include <vector>

#include "cohort/gate.hpp"
#include "studies/regression/sample.hpp"

// Which columns are candidates, and their values in every row of a cohort.
namespace gynrisk::regression_study {

inline constexpr std::size_t most_unpenalised = 200;

struct Read {
  Variable variable;
  /// Why the first unreadable cell could not be read.
  std::string fault;
  cohort::Remarks remarks;
  /// The values of its `order` that no row has.
  std::vector<std::string> absent;
  /// The rows whose cell is unreadable, which no imputation fills.
  stats::Rows unreadable;
};

[[noreturn]] void refuse_column(std::string_view header, std::string_view cause);

/// The header's letters and digits, with one underscore for each run of anything else.
std::string underscored(std::string_view header);

Read read_variable(const cohort::Cohort& cohort, const Candidate& given, Role role);

/// Why a column is no candidate unless it is named; empty if it is one.
std::string_view why_passed_over(const cohort::Cohort& cohort, const DevelopmentOptions& plan,
                                 const Variable& one);

std::vector<Read> read_chosen(const cohort::Cohort& cohort, const DevelopmentOptions& plan);

/// The plan's column of centres. The recommended method also takes one that is headed as such,
/// unless it is named as a predictor.
std::optional<std::size_t> centre_column(const cohort::Cohort& cohort,
                                         const DevelopmentOptions& plan);

cohort::Gate gate_of(const cohort::Cohort& cohort, const DevelopmentOptions& plan,
                     const std::vector<Read>& chosen);

/// Whether a row is lost for want of this variable: if blanks are imputed, only for an unreadable
/// cell.
bool costs_row(const DevelopmentOptions& plan, const Read& read, std::size_t row);

/// For each row of the cohort, how many of the variables cost it.
std::vector<std::size_t> losses_of(const cohort::Cohort& cohort, const DevelopmentOptions& plan,
                                   const std::vector<Read>& chosen);

/// The rows that have an outcome, and that no variable costs.
stats::Rows usable_rows(const cohort::Cohort& cohort, const DevelopmentOptions& plan,
                        const std::vector<Read>& chosen);

}  // namespace gynrisk::regression_study
