#include "stats/tests/chi_square.hpp"

#include <algorithm>
#include <cmath>

#include "stats/distributions.hpp"

namespace gynrisk::stats {

std::optional<ChiSquare> chi_square(const ContingencyTable& table) {
  const auto [rows, columns, total] = margins(table);
  const auto used = [](const auto& totals) {
    return double(std::ssize(totals) - std::ranges::count(totals, 0U));
  };
  if (used(rows) < 2 || used(columns) < 2) return std::nullopt;

  double pearson = 0;
  double yates = 0;
  auto smallest_expected = double(total);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const double expected = double(rows[row]) * double(columns[column]) / double(total);
      if (expected == 0) continue;
      const double gap = std::abs(table[row][column] - expected);
      pearson += std::pow(gap, 2) / expected;
      yates += std::pow(std::max(gap - 0.5, 0.0), 2) / expected;
      smallest_expected = std::min(smallest_expected, expected);
    }
  }

  const double df = (used(rows) - 1) * (used(columns) - 1);
  const auto test = [&](double sum) { return Test{sum, chi_square_upper_tail(sum, df), df}; };
  return ChiSquare{test(pearson), df == 1 ? std::optional(test(yates)) : std::nullopt,
                   smallest_expected};
}

}  // namespace gynrisk::stats
