#include "radiomics/imaging/acquisition.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("A scan is flagged where it leaves the training scans' range or does not say") {
  const TrainingScans training =
      summarise(std::vector<Acquisition>{{0.9, 5, 120, false}, {0.7, 5, {}, {}}});
  CHECK(mismatches({0.905, 5, 120, false}, training).empty());
  const auto found = mismatches({0.6, 1.25, {}, true}, training);
  REQUIRE(found.size() == 4);
  CHECK(found[0].message ==
        "This scan's pixel spacing is 0.6 mm. The training scans had 0.7 to 0.9 mm.");
  CHECK(found[1].code == "slice_thickness");
  CHECK(found[2].message ==
        "This scan's tube voltage is not recorded. The training scans had 120 kVp.");
  CHECK(found[3].message == "This scan is contrast-enhanced. The training scans were unenhanced.");
}

TEST_CASE("What the training scans did not record or share is not compared") {
  const TrainingScans mixed =
      summarise(std::vector<Acquisition>{{.contrast = true}, {.contrast = false}});
  CHECK(mismatches({0.5, 1, 80, true}, mixed).empty());
  CHECK(refusal_code([&] { mismatches({.kvp = NAN}, mixed); }) == "invalid_acquisition");
}

TEST_CASE("Slices of one thickness may differ in their spacing") {
  const TrainingScans training =
      summarise(std::vector<Acquisition>{{.slice_thickness = 5, .slice_spacing = 5}});
  CHECK(mismatches({.slice_thickness = 5, .slice_spacing = 2.5}, training).at(0).code ==
        "slice_spacing");
}

}  // namespace gynrisk::radiomics::testing
