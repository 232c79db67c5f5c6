#include "radiomics/features/settings.hpp"

#include <catch2/catch_test_macros.hpp>

#include "option_error.hpp"
#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("Every preset is valid and found by its name") {
  for (const auto& [name, settings] : presets()) {
    CHECK_NOTHROW(check(settings));
    CHECK(preset(name) == settings);
  }
  CHECK(refusal([] { preset("ibsi-f"); }) ==
        "unknown_preset: There is no preset \"ibsi-f\". The presets are li-2d, ibsi-none, ibsi-a, "
        "ibsi-b, ibsi-c, ibsi-d, ibsi-e.");
}

TEST_CASE("Settings that do not go together are refused") {
  using enum Discretisation;
  for (const Settings& settings :
       std::vector<Settings>{{.aggregation = Aggregation::volume},
                             {.minimum = 5, .maximum = 5},
                             {.bins = -25},
                             {.discretisation = fixed_bin_number, .bins = 2.5},
                             {.discretisation = fixed_bin_number, .bins = max_levels + 1}}) {
    CHECK_THROWS_AS(check(settings), OptionError);
  }
}

}  // namespace gynrisk::radiomics::testing
