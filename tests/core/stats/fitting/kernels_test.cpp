#include <cmath>

#include "stats/fitting/cross_products.hpp"
#include "stats/fitting/exponential.hpp"
#include "stats/random.hpp"
#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("the quick exponential is the library's, to rounding") {
  Random random(1);
  double worst = 0;
  for (int trial = 0; trial < 20'000; ++trial) {
    const double x = 700 * std::pow(random.uniform(), 4);
    worst = std::fmax(worst, std::abs(exp_of_minus(x) / std::exp(-x) - 1));
  }
  CHECK(worst < 1e-15);
  CHECK(exp_of_minus(0) == 1);
  CHECK(exp_of_minus(HUGE_VAL) < 1e-300);
}

TEST_CASE("cross products are the plain sums, at any width and height") {
  Random random(2);
  for (Index width = 1; width < 18; ++width) {
    const auto draw = [&] { return random.uniform(); };
    const Matrix x = Matrix::NullaryExpr(Index(1) + random.below(300), width, draw);
    const Vector weights = Vector::NullaryExpr(x.rows(), draw);
    Matrix error = cross_products(x, weights);
    for (Index i = 0; i < width; ++i) {
      for (Index j = 0; j <= i; ++j) error(i, j) -= x.col(i).cwiseProduct(x.col(j)).dot(weights);
    }
    CHECK(error.norm() < 1e-11);
  }
}

}  // namespace gynrisk::stats
