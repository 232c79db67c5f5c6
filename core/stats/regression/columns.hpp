#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <ranges>
#include <span>
#include <vector>

#include "stats/guards.hpp"

namespace gynrisk::stats {

/// Predictors, a column each, all of one length.
using Columns = std::span<const Values>;

/// Places in a list of columns or terms.
using Indices = std::vector<std::size_t>;

/// Places in a table. A bootstrap sample holds some more than once.
using Rows = std::vector<std::uint32_t>;

/// One of several categories a row, numbered from 0.
using Categories = std::span<const std::uint8_t>;

/// The items at these places: some rows of a column, or some columns of a table.
template <std::ranges::random_access_range Items>
auto picked(const Items& items, const auto& places) {
  std::vector<std::ranges::range_value_t<Items>> result;
  result.reserve(places.size());
  for (const std::size_t place : places) {
    require(place < items.size(), "an index", double(place), "under the number of items");
    result.push_back(items[place]);
  }
  return result;
}

/// 0, 1, 2 and so on.
Rows first_rows(std::size_t count);

/// How often each row of the table is in the sample: a fit's `weights`, which spare copying it.
std::vector<double> weights_of(const Rows& sample, std::size_t table_rows);

/// Each row's b0 + b1 x1 + b2 x2 + ..., from the intercept and a coefficient for each column.
std::vector<double> linear_predictor(Values coefficients, Columns predictors, std::size_t rows);

}  // namespace gynrisk::stats
