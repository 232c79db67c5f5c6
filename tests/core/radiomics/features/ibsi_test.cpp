#include "radiomics/features/ibsi.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE(
    "There are 33 features of shape and volume, 41 of intensity, and the texture features for each "
    "aggregation") {
  const Scan source = scan("12|34", {2, 2, 2});
  CHECK(source.features(preset("ibsi-c")).size() == 33 + 41 + 2 * 41 + 54);
  CHECK(source.features(preset("ibsi-a")).size() == 33 + 41 + 4 * 41 + 2 * 54);
  CHECK(source.features(preset("ibsi-none")).size() == 33 + 41 + 6 * 41 + 3 * 54);
}

TEST_CASE("Each aggregation averages and merges in its own order") {
  // Squared differences. First slice: 1 and 4 along the row. Second: 0 along the row, 4 down a
  // column and 4 on a diagonal.
  const auto features = scan("124 ...|11. 3..").features(preset("ibsi-none"));
  CHECK(near(features.at("cm_contrast_2D_avg"), (2.5 + 0 + 4 + 4) / 4));
  CHECK(near(features.at("cm_contrast_2D_comb"), (2.5 + 8.0 / 3) / 2));
  CHECK(near(features.at("cm_contrast_2_5D_avg"), (5.0 / 3 + 4 + 4) / 3));
  CHECK(near(features.at("cm_contrast_2_5D_comb"), 13.0 / 5));
  // Across the slices, seven more pairs: 0, 0, 4, 1, 1, 1 and 9.
  CHECK(near(features.at("cm_contrast_3D_comb"), (13.0 + 16) / 12));
  CHECK(near(features.at("rlm_r_perc_2_5D_comb"), 23.0 / 24));
  CHECK(near(features.at("szm_lze_2D"), (1 + 2.5) / 2));
  CHECK(near(features.at("szm_lze_2_5D"), 8.0 / 5));
  CHECK(near(features.at("szm_lze_3D"), 12.0 / 4));
}

TEST_CASE("A mean passes over the slices on which a feature is undefined") {
  const Settings none = preset("ibsi-none");
  CHECK(near(scan("12|..|33|1.").features(none).at("cm_corr_2D_avg"), -1));
  CHECK(missing(scan("1.|33|1.").features(none).at("cm_corr_2D_avg"), Undefined::no_variation));
  CHECK(missing(scan("1|2").features(none).at("cm_corr_2D_avg"), Undefined::no_neighbours));
}

TEST_CASE("IBSI's features do not change when the region is turned or mirrored") {
  const Scan original = random_scan(8, {7, 6, 5}, 6);
  CHECK(differences(original, restored(original, {1, 0, 2}, 0b101), preset("ibsi-none")).empty());
  const Settings cubes{
      .set = FeatureSet::ibsi, .aggregation = Aggregation::volume, .resampling = 0.5, .bins = 1};
  const Settings native{.set = FeatureSet::ibsi, .aggregation = Aggregation::volume, .bins = 1};
  CHECK(differences(original, restored(original, {2, 0, 1}, 0b010), native).empty());
  CHECK(differences(original, restored(original, {1, 2, 0}, 0b111), cubes).empty());
}

}  // namespace gynrisk::radiomics::testing
