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
  std::size_t censored = 0;
  cohort::Remarks remarks;
  /// The values of its `order` that no row has.
  std::vector<std::string> absent;
};

[[noreturn]] void refuse_column(std::string_view header, std::string_view cause);

/// The header's letters and digits, with one underscore for each run of anything else.
std::string underscored(std::string_view header);

Read read_variable(const cohort::Cohort& cohort, const Candidate& given, Role role);

/// Why a column is no candidate unless it is named; empty if it is one.
std::string_view why_passed_over(const cohort::Cohort& cohort, const DevelopmentOptions& plan,
                                 const Variable& one);

std::vector<Read> read_chosen(const cohort::Cohort& cohort, const DevelopmentOptions& plan);

cohort::Gate gate_of(const cohort::Cohort& cohort, const std::vector<Read>& chosen);

/// For each row of the cohort, how many of the variables it lacks.
std::vector<std::size_t> gaps_of(const cohort::Cohort& cohort, const std::vector<Read>& chosen);

stats::Rows complete_rows(const cohort::Cohort& cohort, const std::vector<std::size_t>& gaps);

}  // namespace gynrisk::regression_study
