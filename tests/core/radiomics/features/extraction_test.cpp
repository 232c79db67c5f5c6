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

TEST_CASE("An intensity that is no number matters only inside the region") {
  Scan source = scan("1.2");
  source.set({1, 0, 0}, NAN, false);
  CHECK(source.features({}).at("MeanValue") == 1.5);
  source.set({1, 0, 0}, NAN, true);
  CHECK(refusal_code([&] { return source.features({}); }) == "invalid_intensity");
}

}  // namespace gynrisk::radiomics::testing
