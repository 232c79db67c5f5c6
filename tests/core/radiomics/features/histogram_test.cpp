#include "radiomics/features/histogram.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

namespace {

Histogram histogram_of(const std::vector<float>& levels) {
  const Distribution kept = tally(levels);
  return histogram(kept, Bins(kept, preset("ibsi-none")));
}

}  // namespace

TEST_CASE("A histogram with an empty bin") {
  // The counts are 1, 4, 0, 2, 1 and the gradient 3, -0.5, -1, 0.5, -1.
  const Histogram found = histogram_of({1, 2, 2, 2, 2, 4, 4, 5});
  CHECK(near(found.levels.mean, 2.75));
  CHECK((found.mode == 2 && found.mode_count == 4));
  CHECK(near(found.entropy, 1.75));
  CHECK(near(found.uniformity, 22.0 / 64));
  CHECK((found.maximum_gradient == 3 && found.maximum_gradient_level == 1));
  CHECK((found.minimum_gradient == -1 && found.minimum_gradient_level == 3));
}

TEST_CASE("Of equal modes, the nearest to the mean and then the lower is taken") {
  CHECK(histogram_of({1, 1, 4, 4, 5}).mode == 4);
  CHECK(histogram_of({1, 1, 3, 3}).mode == 1);
}

TEST_CASE("A single bin has no gradient") {
  CHECK(missing(histogram_of({1, 1}).maximum_gradient, Undefined::no_variation));
}

}  // namespace gynrisk::radiomics::testing
