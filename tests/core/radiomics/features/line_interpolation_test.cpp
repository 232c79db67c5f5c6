#include "radiomics/features/line_interpolation.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("A cubic spline follows a cubic, away from the ends") {
  const auto cubic = [](double x) { return (x - 20) * (x - 25) * (x - 31) / 100; };
  std::vector<double> lines;
  for (int x = 0; x < 50; ++x) lines.insert(lines.end(), {cubic(x), 7});
  const auto found = interpolate_lines(lines, 2, std::array{24.3, 0.6}, Interpolation::cubic);
  CHECK(near(found[0], cubic(24.3)));
  CHECK(near(found[3], 7));
}

TEST_CASE("A gap spoils only the places beside it") {
  const std::array<double, 6> line{NAN, 4, 4, NAN, 4, 4};
  for (const auto how : {Interpolation::linear, Interpolation::cubic}) {
    const auto found = interpolate_lines(line, 1, std::array{0.5, 1.5, 2.0, 2.1, 9.0}, how);
    CHECK((std::isnan(found[0]) && near(found[1], 4) && near(found[2], 4) && std::isnan(found[3]) &&
           near(found[4], 4)));
  }
}

}  // namespace gynrisk::radiomics::testing
