#include "radiomics/features/cooccurrence.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("Co-occurrences are the pairs of voxels one step apart, in either order") {
  const Scan volume = random_scan(1, {5, 4, 3}, 4);
  const GreyLevels grid = volume.levels();
  for (const Index& step : steps()) {
    Cells expected;
    for (const Index& voxel : voxels_of(volume.size())) {
      ++expected[{volume.at(voxel), volume.at(moved(voxel, step))}];
      ++expected[{volume.at(moved(voxel, step)), volume.at(voxel)}];
    }
    const CooccurrenceMatrix matrix(grid, offset_of(grid, step));
    for (const auto [i, j, unused] : voxels_of({4, 4, 1})) {
      CHECK(int(matrix.count(i + 1, j + 1)) == expected[{i + 1, j + 1}]);
    }
  }
}

TEST_CASE("Co-occurrence features equal their definitions as sums over the matrix") {
  constexpr int n = 6;
  const CooccurrenceMatrix matrix(random_scan(2, {7, 5, 1}, n).levels(), 1);
  REQUIRE(matrix.levels() == n);
  const auto counted = [&](auto f) {
    double sum = 0;
    for (const auto [i, j, unused] : voxels_of({n, n, 1})) {
      if (const double count = matrix.count(i + 1, j + 1); count > 0)
        sum += count * f(i + 1.0, j + 1.0);
    }
    return sum;
  };
  const double total = counted([](double, double) { return 1; });
  const auto mean = [&](auto f) { return counted(f) / total; };
  // The probability that a pair has the same key as (i, j), and the entropy of that key.
  const auto share = [&](auto key, double i, double j) {
    return mean([&](double a, double b) { return key(a, b) == key(i, j); });
  };
  const auto entropy = [&](auto key) {
    return mean([&](double i, double j) { return -std::log2(share(key, i, j)); });
  };
  const auto moment = [&](auto key, int order) {
    return mean([&](double i, double j) { return std::pow(key(i, j) - mean(key), order); });
  };
  const auto cell = [](double i, double j) { return i * 10 + j; };
  const auto row = [](double i, double) { return i; };
  const auto gap = [](double i, double j) { return std::abs(i - j); };
  const auto sum = [](double i, double j) { return i + j; };
  const auto product = [](double i, double j) { return i * j; };
  const auto inverse = [&](double scale, int power) {
    return mean([&](double i, double j) { return 1 / (1 + std::pow(gap(i, j) / scale, power)); });
  };

  const CooccurrenceFeatures found = *describe(matrix);
  CHECK(near(found.joint_average, mean(row)));
  CHECK(near(found.joint_variance, moment(row, 2)));
  CHECK(near(found.joint_entropy, entropy(cell)));
  CHECK(near(found.difference_average, mean(gap)));
  CHECK(near(found.difference_variance, moment(gap, 2)));
  CHECK(near(found.difference_entropy, entropy(gap)));
  CHECK(near(found.sum_average, mean(sum)));
  CHECK(near(found.sum_variance, moment(sum, 2)));
  CHECK(near(found.sum_entropy, entropy(sum)));
  CHECK(near(found.angular_second_moment,
             mean([&](double i, double j) { return share(cell, i, j); })));
  CHECK(near(found.inverse_difference, inverse(1, 1)));
  CHECK(near(found.normalised_inverse_difference, inverse(n, 1)));
  CHECK(near(found.inverse_difference_moment, inverse(1, 2)));
  CHECK(near(found.normalised_inverse_difference_moment, inverse(n, 2)));
  CHECK(near(found.correlation, (mean(product) - mean(row) * mean(row)) / moment(row, 2)));
  CHECK(near(found.autocorrelation, mean(product)));
  CHECK(near(found.cluster_shade, moment(sum, 3)));
  CHECK(near(found.cluster_prominence, moment(sum, 4)));
  const double hxy1 =
      mean([&](double i, double j) { return -std::log2(share(row, i, j) * share(row, j, i)); });
  CHECK(near(found.information_correlation_1, (entropy(cell) - hxy1) / entropy(row)));
  CHECK(
      near(found.information_correlation_2, std::sqrt(1 - std::exp(-2 * (hxy1 - entropy(cell))))));
}

TEST_CASE("The co-occurrences of three pixels") {
  // p(1, 1) is 1/2, p(1, 3) and p(3, 1) are 1/4, and the rows sum to 3/4, 0 and 1/4.
  const CooccurrenceFeatures found = *describe(CooccurrenceMatrix(scan("113").levels(), 1));
  CHECK(near(found.joint_maximum, 0.5));
  CHECK(near(found.contrast, 2));
  CHECK(near(found.inverse_variance, 0.125));
  CHECK(near(found.haralick_correlation, (2 - 1.0 / 9) / (7.0 / 72)));
}

TEST_CASE("Without pairs nothing is defined, and with one level no correlation") {
  CHECK(describe(CooccurrenceMatrix(scan("1.2").levels(), 1)).error() == Undefined::no_neighbours);
  const CooccurrenceFeatures flat = *describe(CooccurrenceMatrix(scan("333").levels(), 1));
  CHECK(flat.contrast == 0);
  CHECK(missing(flat.correlation, Undefined::no_variation));
  CHECK(missing(flat.information_correlation_1, Undefined::no_variation));
}

}  // namespace gynrisk::radiomics::testing
