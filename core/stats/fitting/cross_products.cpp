#include "stats/fitting/cross_products.hpp"

#include <algorithm>
#include <array>

namespace gynrisk::stats {
namespace {

using Pair = Eigen::Array2d;

// Adds a vector's products with some neighbouring columns. Their sums do not wait for one another,
// and the vector is read once.
template <int Count>
void add_products(const double* vector, const double* columns, Index stride, Index rows,
                  double* to) {
  std::array<Pair, Count> sums;
  sums.fill(Pair::Zero());
  for (Index row = 0; row + 1 < rows; row += 2) {
    const Pair own = Pair::Map(vector + row);
    for (int k = 0; k < Count; ++k) sums[k] += own * Pair::Map(columns + k * stride + row);
  }
  const double odd = rows % 2 == 1 ? vector[rows - 1] : 0;
  for (int k = 0; k < Count; ++k) to[k] += sums[k].sum() + odd * columns[k * stride + rows - 1];
}

}  // namespace

Matrix cross_products(const Matrix& x, const Vector& weights) {
  // Rows are taken in blocks that stay in the processor's nearest cache.
  constexpr Index block = 256;
  constexpr std::array kernels{add_products<1>, add_products<2>, add_products<3>, add_products<4>,
                               add_products<5>, add_products<6>, add_products<7>};
  Matrix lower = Matrix::Zero(x.cols(), x.cols());
  Vector weighted;
  for (Index first = 0; first < x.rows(); first += block) {
    const Index rows = std::min(block, x.rows() - first);
    for (Index j = 0; j < x.cols(); ++j) {
      weighted = weights.segment(first, rows).cwiseProduct(x.col(j).segment(first, rows));
      for (Index i = j; i < x.cols();) {
        const Index left = x.cols() - i;
        const Index count = left <= std::ssize(kernels) ? left : std::min<Index>(6, left - 4);
        kernels[count - 1](weighted.data(), &x.coeffRef(first, i), x.rows(), rows, &lower(i, j));
        i += count;
      }
    }
  }
  return lower;
}

}  // namespace gynrisk::stats
