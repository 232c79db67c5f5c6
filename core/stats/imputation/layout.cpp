#include "stats/imputation/layout.hpp"

#include <algorithm>
#include <cmath>

#include "stats/distributions.hpp"
#include "stats/sorting.hpp"
#include "stats/summary.hpp"

namespace gynrisk::stats {
namespace {

using ColumnKind = ImputedColumn::Kind;
using ColumnLayout = ChainedEquations::Layout::Column;

std::vector<double> without_gaps(Values values) {
  std::vector<double> observed(values.begin(), values.end());
  std::erase_if(observed, [](double value) { return std::isnan(value); });
  return observed;
}

double regressor_of(const ColumnLayout& column, double value) {
  if (column.kind == ColumnKind::log_odds) return logit(std::clamp(value, 1e-6, 1 - 1e-6));
  if (column.kind != ColumnKind::logarithm) return value;
  // An implied value may be 0 where no recorded one is.
  return std::log(value + column.shift > 0 ? value + column.shift : 1);
}

ColumnLayout coded_column(const ImputedColumn& given, Index first) {
  ColumnLayout column{.first = first, .target = first, .kind = given.kind};
  auto observed = without_gaps(given.values);
  require_finite("a value to impute from", observed);
  if (observed.empty() || given.kind == ColumnKind::context) return column;
  if (given.kind == ColumnKind::categories) {
    column.categories = sorted(observed);
    column.categories.erase(std::ranges::unique(column.categories).begin(),
                            column.categories.end());
    column.width = std::max<Index>(1, std::ssize(column.categories) - 1);
    return column;
  }
  if (given.kind == ColumnKind::logarithm && std::ranges::min(observed) <= 0) {
    column.shift = std::ranges::max(observed);
    for (const double value : observed) {
      if (value > 0) column.shift = std::fmin(column.shift, value);
    }
  }
  for (double& value : observed) value = regressor_of(column, value);
  const auto spread = *moments(observed);
  column.width = 1;
  column.mean = spread.mean;
  if (spread.standard_deviation > 0) column.deviation = *spread.standard_deviation;
  return column;
}

/// Finds a column's donors and gaps. `unsure` marks the rows in which an earlier bound column has a
/// gap, so that what seems settled now may not be once that gap is filled.
void sort_rows(ChainedEquations::Layout& layout, std::size_t at, std::vector<bool>& unsure) {
  auto& column = layout.columns[at];
  const auto& given = layout.given[at];
  std::vector<double> gifts;
  std::vector<std::uint32_t> rest;
  std::vector<double> cells(layout.given.size());
  for (std::uint32_t row = 0; row < given.values.size(); ++row) {
    std::optional<double> settled;
    if (column.is_bound) {
      for (std::size_t other = 0; other < cells.size(); ++other)
        cells[other] = other == at ? NAN : layout.given[other].values[row];
      settled = layout.rules->settled(at, cells);
    }
    const double value = given.values[row];
    const double gift = given.share_of ? value / layout.given[*given.share_of].values[row] : value;
    if (!settled && std::isfinite(gift)) {
      column.donors.push_back(row);
      gifts.push_back(gift);
      if (given.share_of) layout.x(row, column.target) = gift;
    } else if (!std::isnan(value)) {
      rest.push_back(row);
    } else if (settled && !unsure[row]) {
      column.write(layout.x, row, *settled);
      rest.push_back(row);
    } else {
      column.others.push_back(row);
    }
  }
  if (column.donors.size() < ChainedEquations::donors) return;
  column.gap_count = column.others.size();
  for (const auto row : column.others) unsure[row] = unsure[row] || column.is_bound;
  column.others.insert(column.others.end(), rest.begin(), rest.end());
  column.gift_of_donor.resize(gifts.size());
  for (const auto& donor : by_rising_value(gifts)) {
    if (column.gifts.empty() || column.gifts.back() != gifts[donor.row])
      column.gifts.push_back(gifts[donor.row]);
    column.gift_of_donor[donor.row] = std::uint32_t(column.gifts.size() - 1);
  }
}

std::vector<Index> predictors_for(const ChainedEquations::Layout& layout, std::size_t at) {
  std::vector<Index> predictors{0};
  for (std::uint32_t other = 0; other < layout.columns.size(); ++other) {
    if (other == at || std::ranges::contains(layout.given[at].ignored, other)) continue;
    for (Index j = 0; j < layout.columns[other].width; ++j)
      predictors.push_back(layout.columns[other].first + j);
  }
  return predictors;
}

}  // namespace

ImputedColumn::Kind kind_by_skewness(Values values) {
  const auto observed = without_gaps(values);
  const auto spread = moments(observed);
  if (!spread || !(spread->standard_deviation > 0) || std::ranges::min(observed) < 0)
    return ColumnKind::number;
  double cubes = 0;
  for (const double value : observed) {
    const double z = (value - spread->mean) / *spread->standard_deviation;
    cubes += z * z * z;
  }
  return cubes > double(observed.size()) ? ColumnKind::logarithm : ColumnKind::number;
}

void ChainedEquations::Layout::Column::write(Matrix& into, std::uint32_t row, double value) const {
  if (kind == ColumnKind::categories) {
    for (Index j = 1; j < std::ssize(categories); ++j)
      into(row, first + j - 1) = value == categories[j] ? 1 : 0;
  } else if (width > 0) {
    into(row, first) = std::isnan(value) ? 0 : (regressor_of(*this, value) - mean) / deviation;
  }
}

ChainedEquations::Layout::Layout(std::vector<ImputedColumn> table,
                                 const ImputationRules* given_rules)
    : given(std::move(table)), rules(given_rules) {
  const auto rows = given.empty() ? 0 : given[0].values.size();
  Index width = 1;
  for (const auto& one : given) {
    require_length("a column to impute", one.values.size(), rows);
    auto& column = columns.emplace_back(coded_column(one, width));
    column.is_bound = rules != nullptr && rules->bind(columns.size() - 1);
    width += column.width;
    if (one.share_of) column.target = width++;
  }
  x = Matrix::Zero(Index(rows), width);
  x.col(0).setOnes();
  std::vector<bool> unsure(rows);
  for (std::size_t at = 0; at < given.size(); ++at) {
    const auto& values = given[at].values;
    for (std::uint32_t row = 0; row < rows; ++row) columns[at].write(x, row, values[row]);
    const bool complete = std::ranges::none_of(values, [](double one) { return std::isnan(one); });
    if (complete || columns[at].width == 0) continue;
    sort_rows(*this, at, unsure);
    columns[at].predictors = predictors_for(*this, at);
  }
}

}  // namespace gynrisk::stats
