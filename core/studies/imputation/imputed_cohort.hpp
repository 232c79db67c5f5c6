#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "studies/imputation/variables.hpp"
#include "text/json.hpp"

namespace gynrisk::imputation {

/// A departure from missing at random: the imputed markers are multiplied by a factor, after the
/// chain, since inside it the change would feed back.
struct Delta {
  double factor = 1;
  /// Only in the rows with this outcome, if one is given.
  std::optional<cohort::Outcome> only;
};

/// A cohort with the draws of its imputations. Only blank cells are filled: one that is unreadable
/// or contradictory stays refused.
class ImputedCohort {
 public:
  /// `draws` has each imputation's, one after another, from an Imputer of this problem.
  ImputedCohort(std::shared_ptr<const cohort::Cohort> cohort, CohortProblem problem,
                const Imputer& imputer, std::vector<double> draws);

  [[nodiscard]] std::size_t imputations() const { return draws_.size() / gap_count_; }
  /// Whether a delta changes anything.
  [[nodiscard]] bool has_imputed_marker() const;
  /// Whether any value that a model reads, or any of a column, is imputed.
  [[nodiscard]] bool changes(const scoring::Model& model) const;
  [[nodiscard]] bool changes(const Wanted::Numbers& wanted) const {
    return holder_of(wanted).has_value();
  }

  /// For scoring the models that were wanted.
  [[nodiscard]] cohort::Cohort completed(std::size_t imputation, Delta delta = {}) const;
  /// A column of numbers that was wanted, and that `changes`, in its own unit.
  [[nodiscard]] cohort::Readings numbers(const Wanted::Numbers& wanted, std::size_t imputation,
                                         Delta delta = {}) const;

  /// The rows in which a value that the analysis uses was imputed.
  [[nodiscard]] cohort::Tally incomplete_rows() const;
  /// The headers of all that predicts; and for each imputed column, how its observed and imputed
  /// values are spread in each outcome. api/schemas/replies/imputation.json describes it.
  [[nodiscard]] text::Json account() const;

 private:
  struct Gap {
    std::uint32_t row;
    /// Its position among one imputation's draws.
    std::size_t draw;
  };

  [[nodiscard]] double drawn(const Gap& gap, std::size_t imputation) const {
    return draws_[imputation * gap_count_ + gap.draw];
  }
  [[nodiscard]] std::optional<std::size_t> holder_of(const Wanted::Numbers& wanted) const;
  [[nodiscard]] cohort::Readings filled(std::size_t variable, std::size_t imputation,
                                        Delta delta) const;
  [[nodiscard]] text::Json column_account(std::size_t variable) const;

  std::shared_ptr<const cohort::Cohort> cohort_;
  std::vector<Variable> variables_;
  std::vector<stats::ImputedColumn::Kind> kinds_;
  /// By variable, the blank cells that the analysis uses and that some imputation fills.
  std::vector<std::vector<Gap>> gaps_;
  std::size_t gap_count_;
  std::vector<double> draws_;
};

}  // namespace gynrisk::imputation
