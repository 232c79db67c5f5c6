#include "radiomics/features/settings.hpp"

#include <array>
#include <cmath>
#include <string>

#include "option_error.hpp"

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

void require(bool holds, const std::string& setting, const std::string& rule) {
  if (!holds) throw OptionError("settings." + setting, rule);
}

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
  const double bins = settings.bins;
  require(settings.set != li_2d || settings.aggregation == slices, "aggregation",
          "must be within a slice for the li-2d features");
  require(!settings.minimum || !settings.maximum || *settings.minimum < *settings.maximum,
          "minimum", "must be below the highest");
  require(settings.discretisation != fixed_bin_size || bins > 0, "bins",
          "must have a width above 0");
  require(settings.discretisation != fixed_bin_number ||
              (bins >= 2 && bins <= max_levels && bins == std::floor(bins)),
          "bins", "must be a whole number from 2 to " + std::to_string(max_levels));
}

}  // namespace gynrisk::radiomics
