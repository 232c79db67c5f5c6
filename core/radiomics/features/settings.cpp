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
    Preset{"ibsi-none",
           {.set = ibsi,
            .aggregation = both,
            .discretisation = none,
            .bins = 0,
            .morphology = true,
            .ivh = none}},
    Preset{"ibsi-a",
           {.set = ibsi,
            .aggregation = slices,
            .minimum = -500,
            .maximum = 400,
            .discretisation = fixed_bin_size,
            .bins = 25,
            .morphology = true,
            .ivh = none}},
    Preset{"ibsi-b",
           {.set = ibsi,
            .aggregation = slices,
            .resampling = 2,
            .minimum = -500,
            .maximum = 400,
            .discretisation = fixed_bin_number,
            .bins = 32,
            .morphology = true,
            .ivh = none}},
    Preset{"ibsi-c",
           {.set = ibsi,
            .aggregation = volume,
            .resampling = 2,
            .minimum = -1000,
            .maximum = 400,
            .discretisation = fixed_bin_size,
            .bins = 25,
            .morphology = true,
            .ivh = fixed_bin_size,
            .ivh_bins = 2.5}},
    Preset{"ibsi-d",
           {.set = ibsi,
            .aggregation = volume,
            .resampling = 2,
            .outlier_sigmas = 3,
            .discretisation = fixed_bin_number,
            .bins = 32,
            .morphology = true,
            .ivh = none}},
    Preset{"ibsi-e",
           {.set = ibsi,
            .aggregation = volume,
            .resampling = 2,
            .interpolation = Interpolation::cubic,
            .minimum = -1000,
            .maximum = 400,
            .outlier_sigmas = 3,
            .discretisation = fixed_bin_number,
            .bins = 32,
            .morphology = true,
            .ivh = fixed_bin_number,
            .ivh_bins = 1000}},
};

void require(bool holds, const std::string& setting, const std::string& rule) {
  if (!holds) throw OptionError("settings." + setting, rule);
}

void check_bins(std::optional<Discretisation> how, double bins, const std::string& setting) {
  require(how != fixed_bin_size || bins > 0, setting, "must have a width above 0");
  require(how != fixed_bin_number || (bins >= 2 && bins <= max_levels && bins == std::floor(bins)),
          setting, "must be a whole number from 2 to " + std::to_string(max_levels));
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

bool covers(Settings measured, const Settings& wanted) {
  if (!wanted.morphology) measured.morphology = false;
  if (!wanted.ivh) {
    measured.ivh.reset();
    measured.ivh_bins = wanted.ivh_bins;
  }
  return measured == wanted;
}

void check(const Settings& settings) {
  require(settings.set != li_2d || settings.aggregation == slices, "aggregation",
          "must be within a slice for the li-2d features");
  require(!settings.minimum || !settings.maximum || *settings.minimum < *settings.maximum,
          "minimum", "must be below the highest");
  require(settings.set == ibsi || !settings.morphology, "morphology",
          "goes only with IBSI's features");
  require(settings.set == ibsi || !settings.ivh, "ivh", "goes only with IBSI's features");
  check_bins(settings.discretisation, settings.bins, "bins");
  check_bins(settings.ivh, settings.ivh_bins, "ivh_bins");
}

}  // namespace gynrisk::radiomics
