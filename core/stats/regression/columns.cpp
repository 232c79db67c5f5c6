#include "stats/regression/columns.hpp"

namespace gynrisk::stats {

Rows first_rows(std::size_t count) {
  return std::ranges::to<Rows>(std::views::iota(0U, std::uint32_t(count)));
}

std::vector<double> weights_of(const Rows& sample, std::size_t table_rows) {
  std::vector<double> weights(table_rows);
  for (const auto row : sample) {
    require(row < table_rows, "a row", row, "under the number of rows");
    ++weights[row];
  }
  return weights;
}

std::vector<double> linear_predictor(Values coefficients, Columns predictors, std::size_t rows) {
  require_column("the coefficient", coefficients, predictors.size() + 1);
  std::vector sums(rows, coefficients[0]);
  for (std::size_t j = 0; j < predictors.size(); ++j) {
    require_length("values of a predictor", predictors[j].size(), rows);
    const double coefficient = coefficients[j + 1];
    if (coefficient == 0) continue;
    for (std::size_t row = 0; row < rows; ++row) sums[row] += coefficient * predictors[j][row];
  }
  require_finite("a linear predictor", sums);
  return sums;
}

}  // namespace gynrisk::stats
