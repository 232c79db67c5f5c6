#include "radiomics/features/settings.hpp"

#include <array>
#include <cmath>
#include <string>

#include "error.hpp"

namespace gynrisk::radiomics {
namespace {

using enum Aggregation;
using enum Discretisation;
using enum FeatureSet;

constexpr std::array all_presets{
    Preset{"li-2d", {}},
    Preset{"ibsi-none", {.set = ibsi, .aggregation = both, .discretisation = none, .bins = 0}},
    Preset{"ibsi-a",
           {.set = ibsi,
            .aggregation = slices,
            .minimum = -500,
            .maximum = 400,
            .discretisation = fixed_bin_size,
            .bins = 25}},
    Preset{"ibsi-b",
           {.set = ibsi,
            .aggregation = slices,
            .resampling = 2,
            .minimum = -500,
            .maximum = 400,
            .discretisation = fixed_bin_number,
            .bins = 32}},
    Preset{"ibsi-c",
           {.set = ibsi,
            .aggregation = volume,
            .resampling = 2,
            .minimum = -1000,
            .maximum = 400,
            .discretisation = fixed_bin_size,
            .bins = 25}},
    Preset{"ibsi-d",
           {.set = ibsi,
            .aggregation = volume,
            .resampling = 2,
            .outlier_sigmas = 3,
            .discretisation = fixed_bin_number,
            .bins = 32}},
};

void require(bool holds, const std::string& rule) {
  if (!holds) throw Error("invalid_settings", rule);
}

bool is_positive(double value) { return value > 0 && std::isfinite(value); }

}  // namespace

std::span<const Preset> presets() { return all_presets; }

Settings preset(std::string_view name) {
  std::string names;
  for (const Preset& known : all_presets) {
    if (known.name == name) return known.settings;
    names.append(names.empty() ? "" : ", ").append(known.name);
  }
  throw Error("unknown_preset",
              "There is no preset \"" + std::string(name) + "\". The presets are " + names + ".");
}

void check(const Settings& settings) {
  const auto& [set, aggregation, resampling, round_intensities, minimum, maximum, outlier_sigmas,
               discretisation, bins] = settings;
  require(set != li_2d || aggregation == slices,
          "The li-2d features are of one slice, and have no aggregation in three dimensions.");
  require(!resampling || (*resampling >= 0.01 && *resampling <= 100),
          "The spacing to resample to must be from 0.01 to 100 mm.");
  require(std::isfinite(minimum.value_or(0)) && std::isfinite(maximum.value_or(0)),
          "The ends of the re-segmentation range must be finite numbers.");
  require(!minimum || !maximum || *minimum < *maximum,
          "The re-segmentation range's minimum must be below its maximum.");
  require(!outlier_sigmas || is_positive(*outlier_sigmas),
          "The outlier limit must be a number of standard deviations above 0.");
  require(!std::isnan(bins), "The number or width of the bins must be a number.");
  require(discretisation != fixed_bin_size || is_positive(bins),
          "The bin size must be a number above 0.");
  require(
      discretisation != fixed_bin_number ||
          (bins >= 2 && bins <= max_levels && bins == std::floor(bins)),
      "The number of bins must be a whole number from 2 to " + std::to_string(max_levels) + ".");
}

}  // namespace gynrisk::radiomics
