#include "radiomics/features/extraction.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("li-2d measures the slice with the largest diameter and no other") {
  const Scan source = scan(".99.|1234|..9.");
  const Extraction found = extract(source.image, source.region, {.bins = 2});
  CHECK((found.slice == 1 && found.voxels == 4 && found.grey_levels == 2));
  CHECK(differences(source, scan("1234"), {.bins = 2}).empty());
}

TEST_CASE("Whatever the region, the names are the same and each value is finite or missing") {
  for (const auto& [name, settings] : presets()) {
    const std::vector<std::string> names = feature_names(settings);
    for (const char* text : {"11", "1.9", "5 5|5 5", "1. .2|.. ..|3. .."}) {
      const Scan source = scan(text, {2, 2, 2});
      const Features features = extract(source.image, source.region, settings).features;
      CHECK(std::ranges::equal(features, names, {}, &Feature::name));
      CHECK(std::ranges::all_of(features, [](const Feature& feature) {
        return feature.value ? std::isfinite(*feature.value)
                             : !reason(feature.value.error()).message.empty();
      }));
    }
  }
}

TEST_CASE("A region with too little left is refused, with the step that emptied it") {
  const auto problem = [](std::string_view text, const Settings& settings) {
    return refusal([&] { return scan(text).features(settings); });
  };
  CHECK(problem("..", {}) == "empty_region: The region is empty.");
  CHECK(problem("1|1", {}).starts_with(
      "single_voxel_region: The region is a single voxel on its largest slice"));
  CHECK(problem("11......", {.resampling = 8}) ==
        "empty_region: The region is empty after resampling.");
  CHECK(problem("12", {.minimum = 5}) ==
        "empty_region: The region is empty after re-segmentation.");
  CHECK(problem("12", {.bins = 0}).contains("must have a width above 0"));
  CHECK(refusal_code([] { extract(scan("11").image, scan("111").region, {}); }) ==
        "different_grids");
}

TEST_CASE("An infinite intensity matters only inside the region") {
  Scan source = scan("1.2");
  source.set({1, 0, 0}, INFINITY, false);
  CHECK(source.features({}).at("MeanValue") == 1.5);
  source.set({1, 0, 0}, INFINITY, true);
  CHECK(refusal_code([&] { return source.features({}); }) == "invalid_intensity");
}

TEST_CASE("A voxel without a value is no part of a region, resampled or not") {
  Scan padded = scan("1111 5555 5555");
  for (int x = 0; x < 4; ++x) padded.set({x, 0, 0}, NAN);
  CHECK(extract(padded.image, padded.region, {}).voxels == 8);
  for (const auto how : {Interpolation::linear, Interpolation::cubic})
    CHECK(near(padded.features({.resampling = 0.7, .interpolation = how}).at("MeanValue"), 5));
}

TEST_CASE("A tilted scan has the features of the same patient scanned upright") {
  // Each slice starts one row farther on, so no value need be interpolated.
  const Scan lesion = random_scan(5, {5, 4, 3}, 6);
  Scan upright({.size = {15, 20, 3}, .spacing = {3, 3, 4}});
  Scan tilted({.size = upright.size(),
               .spacing = {3, 3, 5},
               .axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0.6, 0.8}}}});
  for (const Index& voxel : voxels_of(upright.size())) {
    const int here = lesion.at(moved(voxel, {-5, -8, 0}));
    const int ahead = lesion.at(moved(voxel, {-5, voxel[2] - 9, 0}));
    upright.set(voxel, here, here != 0);
    tilted.set(voxel, ahead, ahead != 0);
  }
  for (const auto* name : {"li-2d", "ibsi-none", "ibsi-a", "ibsi-c"}) {
    CAPTURE(name);
    Settings settings = preset(name);
    if (settings.resampling) settings.resampling = 3;
    CHECK(differences(upright, tilted, settings).empty());
  }
}

}  // namespace gynrisk::radiomics::testing
