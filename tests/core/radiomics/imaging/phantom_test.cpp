#include "radiomics/imaging/phantom.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("A phantom depends on its seed and number alone") {
  const Phantom phantom = make_phantom(1, 0);
  CHECK(std::ranges::equal(phantom.image.slice(3), make_phantom(1, 0).image.slice(3)));
  CHECK(!std::ranges::equal(phantom.image.slice(3), make_phantom(2, 0).image.slice(3)));
}

TEST_CASE("Phantoms can be measured, their readers nearly agree, and malignant ones are denser") {
  double excess_density = 0;
  for (int number = 0; number < 8; ++number) {
    const Phantom phantom = make_phantom(1, number);
    const double overlap = *dice(phantom.first_reader, phantom.second_reader);
    CHECK((overlap > 0.9 && overlap < 1));
    const Box box = *bounding_box(phantom.first_reader);
    CHECK((std::min(box.low[0], box.low[1]) > 0 && std::max(box.high[0], box.high[1]) < 95));
    for (const auto& [name, value] : extract(phantom.image, phantom.first_reader, {}).features) {
      if (!value) FAIL_CHECK(name << " is undefined");
      if (name == "MeanValue") excess_density += phantom.malignant ? *value : -*value;
    }
  }
  CHECK(excess_density > 0);
}

}  // namespace gynrisk::radiomics::testing
