#pragma once

#include <vector>

#include "stats/fitting/design.hpp"
#include "stats/imputation/chained_equations.hpp"

namespace gynrisk::stats {

/// What every imputation of a table starts from. It is for this folder's own source files.
struct ChainedEquations::Layout {
  /// How one of the table's columns lies in `x`, and which rows give and take its values.
  struct Column {
    /// It has `width` columns of x from `first`: one, or one for each category but the lowest.
    Index first = 0;
    Index width = 0;
    /// The column of x that is regressed: its own, or that of its share.
    Index target = 0;
    std::vector<Index> predictors;
    bool is_bound = false;

    /// It is standardised as (transformed value - mean) / deviation.
    ImputedColumn::Kind kind{};
    double shift = 0;
    double mean = 0;
    double deviation = 1;
    std::vector<double> categories;

    std::vector<std::uint32_t> donors;
    /// The distinct values or shares that they give, rising, and each donor's position among them.
    std::vector<double> gifts;
    std::vector<std::uint32_t> gift_of_donor;
    /// The rows that are not donors: first the gaps, then the rest.
    std::vector<std::uint32_t> others;
    std::size_t gap_count = 0;

    /// Puts a value into a row of x. NaN counts as the mean, or as the lowest category.
    void write(Matrix& into, std::uint32_t row, double value) const;
  };

  Layout(std::vector<ImputedColumn> table, const ImputationRules* given_rules);

  std::vector<ImputedColumn> given;
  const ImputationRules* rules;
  std::vector<Column> columns;
  /// A column of ones, and then the standardised values, with 0 in the gaps.
  Matrix x;
};

}  // namespace gynrisk::stats
