#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "stats/random.hpp"
#include "stats/regression/columns.hpp"

namespace gynrisk::stats {

/// What every part of a table should hold in the same proportions.
struct Strata {
  Categories outcomes;
  /// Optional: each row's centre, by any numbering.
  std::span<const std::uint32_t> centres;
  /// Optional: rows with one number are copies of one patient, and stay together. Inside a
  /// bootstrap sample pass its `Rows`, or a fold would be tested on patients that it was fitted to.
  std::span<const std::uint32_t> patients;
};

/// The training rows and the test rows, each in rising order.
struct Split {
  Rows training;
  Rows test;
};

/// Gives training its share of each outcome, and of each outcome in each centre, to within one
/// patient. Throws Error `too_few_events` if either part would lack an outcome.
Split stratified_split(const Strata& strata, double training_share, Random& random);

/// The patients of the rarest outcome: each fold needs one.
std::uint32_t most_folds(const Strata& strata);

/// Throws Error `too_few_events`, with the counts, unless each outcome has a patient for each fold.
void require_enough_for_folds(const Strata& strata, std::uint32_t folds);

/// Splits whose test parts hold every row once, balanced in the same way. Checks the above first.
std::vector<Split> stratified_folds(const Strata& strata, std::uint32_t folds, Random& random);

/// As many rows as the table has, drawn with replacement.
Rows bootstrap_sample(std::uint32_t rows, Random& random);

}  // namespace gynrisk::stats
