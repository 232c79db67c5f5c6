#include "radiomics/features/settings.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("Every preset is valid and found by its name") {
  for (const auto& [name, settings] : presets()) {
    CHECK_NOTHROW(check(settings));
    CHECK(preset(name) == settings);
  }
  CHECK(refusal([] { preset("ibsi-e"); }) ==
        "unknown_preset: There is no preset \"ibsi-e\". The presets are li-2d, ibsi-none, ibsi-a, "
        "ibsi-b, ibsi-c, ibsi-d.");
}

TEST_CASE("Settings that make no sense are refused") {
  using enum Discretisation;
  for (const Settings& settings :
       std::vector<Settings>{{.aggregation = Aggregation::volume},
                             {.resampling = 0},
                             {.resampling = NAN},
                             {.minimum = NAN},
                             {.minimum = 5, .maximum = 5},
                             {.outlier_sigmas = 0},
                             {.bins = -25},
                             {.discretisation = fixed_bin_number, .bins = 2.5},
                             {.discretisation = fixed_bin_number, .bins = max_levels + 1}}) {
    CHECK(refusal_code([&] { check(settings); }) == "invalid_settings");
  }
}

}  // namespace gynrisk::radiomics::testing
