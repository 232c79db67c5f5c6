#include "stats/imputation/pooled_wald.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "stats/distributions.hpp"
#include "stats/fitting/design.hpp"

namespace gynrisk::stats {

std::optional<Test> pooled_wald(std::span<const LogisticModel> tables,
                                std::span<const std::size_t> positions) {
  std::vector<std::size_t> tested(positions.begin(), positions.end());
  std::erase_if(tested, [&](auto at) { return !tables[0].coefficient(at).standard_error; });
  if (tested.empty()) return std::nullopt;
  const auto k = std::ssize(tested);
  const auto m = double(tables.size());
  const double t = double(k) * (m - 1);
  require(t > 4, "the number of tables", m, "at least 6");

  Matrix estimates(k, tables.size());
  Matrix within = Matrix::Zero(k, k);
  for (Index at = 0; const auto& table : tables) {
    for (Index i = 0; i < k; ++i) {
      estimates(i, at) = table.coefficients[tested[i]];
      for (Index j = 0; j < k; ++j)
        within(i, j) += table.covariance[tested[i] * table.coefficients.size() + tested[j]] / m;
    }
    ++at;
  }
  const Eigen::LLT<Matrix> cholesky(within);
  const auto distance = [&](const Vector& gap) { return gap.dot(Vector(cholesky.solve(gap))); };
  const Vector mean = estimates.rowwise().mean();
  double between = 0;
  for (Index at = 0; at < estimates.cols(); ++at) between += distance(estimates.col(at) - mean);
  const double r = (1 + 1 / m) * between / t;
  const double statistic = distance(mean) / (1 + r);
  const double df = std::fmin(1e7, 4 + (t - 4) * std::pow(1 + (1 - 2 / t) / r, 2));
  return Test{statistic, beta_cdf(df / (df + statistic), df / 2, double(k) / 2), double(k)};
}

}  // namespace gynrisk::stats
