#include "radiomics/features/li_2d.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

constexpr Settings unit_bins{.bins = 1};

TEST_CASE("li-2d has 396 distinct features, 18 for each directional one") {
  const auto features = scan("12 34").features(unit_bins);
  CHECK(features.size() == 396);
  CHECK(std::ranges::count_if(features, [](const auto& feature) {
          return feature.first.starts_with("Inertia_");
        }) == 18);
}

TEST_CASE("Angles run from the patient's left to the front") {
  const auto features = scan("14 28").features(unit_bins);
  CHECK(features.at("Inertia_angle0_offset1") == (9 + 36) / 2.0);
  CHECK(features.at("Inertia_angle45_offset1") == 4);
  CHECK(features.at("Inertia_angle90_offset1") == (1 + 16) / 2.0);
  CHECK(features.at("Inertia_angle135_offset1") == 49);
  CHECK(near(features.at("Inertia_AllDirection_offset1"), 21));
  CHECK(near(features.at("Inertia_AllDirection_offset1_SD"),
             std::sqrt((2.25 + 289 + 156.25 + 784) / 4)));
  CHECK(near(features.at("contrast"), (9 + 36 + 4 + 1 + 16 + 49) / 6.0));
}

TEST_CASE("An offset that does not fit leaves its angle, the mean and the SD missing") {
  const auto features = scan("12313").features(unit_bins);
  CHECK(features.at("Inertia_angle0_offset4") == 4);
  for (const char* name : {"Inertia_angle90_offset4", "Inertia_AllDirection_offset4",
                           "Inertia_AllDirection_offset4_SD", "Inertia_angle0_offset7"}) {
    CHECK(missing(features.at(name), Undefined::no_neighbours));
  }
  CHECK(near(features.at("Quantile0.975"), 3));
  CHECK(near(features.at("Percentile35"), 1.4));
  CHECK(features.at("FrequencySize") == 2);
}

TEST_CASE("No li-2d feature depends on how the file orders its rows, columns and slices") {
  const Scan original = random_scan(7, {13, 10, 2}, 5);
  for (const Index& order : {Index{0, 1, 2}, Index{1, 0, 2}}) {
    for (const int flips : {0b001, 0b110, 0b011}) {
      CHECK(differences(original, restored(original, order, flips), unit_bins).empty());
    }
  }
}

}  // namespace gynrisk::radiomics::testing
