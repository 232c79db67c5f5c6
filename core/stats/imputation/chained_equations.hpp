#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "stats/guards.hpp"
#include "stats/random.hpp"

namespace gynrisk::stats {

struct ImputedColumn {
  /// How it enters the regressions. Whatever the kind, a gap gets a donor's own value.
  enum class Kind : std::uint8_t {
    /// A measurement, a yes or no, or an ordered scale.
    number,
    /// A skewed measurement that is never negative.
    logarithm,
    /// A probability.
    log_odds,
    /// Codes with no order.
    categories,
    /// It is there for the rules alone: it predicts nothing, and its gaps stay.
    context
  };

  /// NaN is a gap.
  std::vector<double> values;
  Kind kind = Kind::number;
  /// An earlier column of which this is a part. A gap then gets the donor's share of that.
  std::optional<std::uint32_t> share_of;
  /// The columns that must not predict it, because they follow from it.
  std::vector<std::uint32_t> ignored;
};

/// `logarithm` if no value is negative and the skewness is above 1; otherwise `number`.
ImputedColumn::Kind kind_by_skewness(Values values);

/// What the values of one row may be. A `row` has a value for each column. It has NaN for the
/// column in question, and for every gap in a later column, so that a draw is bound only by what
/// was recorded and by the draws before it.
class ImputationRules {
 public:
  virtual ~ImputationRules() = default;

  /// Whether the other two need be asked about this column.
  [[nodiscard]] virtual bool bind(std::size_t column) const = 0;
  /// The value that follows from the rest of the row, or NaN if the column does not apply to it.
  /// Nothing if a value is to be drawn.
  [[nodiscard]] virtual std::optional<double> settled(std::size_t column, Values row) const = 0;
  /// For each candidate, 1 unless it would contradict the rest of the row.
  [[nodiscard]] virtual std::vector<std::uint8_t> admitted(std::size_t column, Values row,
                                                           Values candidates) const = 0;
};

/// Multiple imputation by chained equations (van Buuren 2018), as mice with predictive mean
/// matching. The gaps start as random observed values. Each incomplete column is then visited in
/// turn, `cycles` times: it is regressed on the others, and each gap copies one of the five donors
/// whose fitted values are nearest to its own under coefficients drawn from their posterior. Ties
/// are broken at random. Categories are drawn from a multinomial regression instead.
///
/// Constant and collinear predictors are dropped, and so are any beyond half the number of donors.
/// A column with fewer than five donors is not imputed.
///
/// To impute inside resampling, make one of these from the resampled rows.
class ChainedEquations {
 public:
  static constexpr int cycles = 10;
  static constexpr std::size_t donors = 5;

  /// The columns are visited in this order. The rules, if any, must outlive it.
  explicit ChainedEquations(std::vector<ImputedColumn> columns,
                            const ImputationRules* rules = nullptr);

  [[nodiscard]] const std::vector<ImputedColumn>& columns() const;
  /// The rows of a column for which `draw` has a value, rising, and their number in all columns.
  [[nodiscard]] std::span<const std::uint32_t> gaps(std::size_t column) const;
  [[nodiscard]] std::size_t gap_count() const;

  /// One imputation: a value for each gap, column after column. It is NaN where the rules settle
  /// the value, or admit no donor.
  [[nodiscard]] std::vector<double> draw(Random random) const;

  struct Layout;

 private:
  std::shared_ptr<const Layout> layout_;
};

}  // namespace gynrisk::stats
