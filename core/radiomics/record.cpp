#include "radiomics/record.hpp"

#include <array>

namespace gynrisk::radiomics {
namespace {

using text::Json;
using text::JsonCursor;

// In the order of their enumerations.
constexpr std::array set_names{"li-2d", "ibsi"};
constexpr std::array aggregation_names{"slices", "volume", "both"};
constexpr std::array interpolation_names{"linear", "cubic"};
constexpr std::array ivh_names{"intensities", "fixed_bin_size", "fixed_bin_number"};
constexpr std::array discretisation_names{"none", "fixed_bin_size", "fixed_bin_number"};

std::optional<double> number_if_any(const JsonCursor& place) {
  return place ? std::optional(place.number()) : std::nullopt;
}

std::optional<bool> flag_if_any(const JsonCursor& place) {
  return place ? std::optional(place.flag()) : std::nullopt;
}

std::optional<TrainingScans::Range> range_if_any(const JsonCursor& place) {
  if (!place) return {};
  const auto ends = place.numbers();
  if (ends.size() != 2 || ends[0] > ends[1]) place.refuse("must be the lowest and the highest");
  return {{ends[0], ends[1]}};
}

Json ends_of(const std::optional<TrainingScans::Range>& range) {
  return range ? Json().push(range->low).push(range->high) : Json();
}

}  // namespace

Settings read_settings(const JsonCursor& place) {
  if (!place || place.is_text()) return preset(place.text_or("li-2d"));
  place.allow({"set", "aggregation", "resampling", "round_intensities", "minimum", "maximum",
               "outlier_sigmas", "discretisation", "bins", "interpolation", "morphology", "ivh",
               "ivh_bins"});
  for (const auto* const needed : {"set", "aggregation", "discretisation"})
    (void)place[needed].text();
  const auto& [no_bins, by_size, by_number] = discretisation_names;
  const auto& [slices, volume, both] = aggregation_names;
  const Settings settings{
      .set = FeatureSet(place["set"].one_of({set_names[0], set_names[1]})),
      .aggregation = Aggregation(place["aggregation"].one_of({slices, volume, both})),
      .resampling = number_if_any(place["resampling"]),
      .interpolation = Interpolation(
          place["interpolation"].one_of({interpolation_names[0], interpolation_names[1]})),
      .round_intensities = flag_if_any(place["round_intensities"]).value_or(true),
      .minimum = number_if_any(place["minimum"]),
      .maximum = number_if_any(place["maximum"]),
      .outlier_sigmas = number_if_any(place["outlier_sigmas"]),
      .discretisation =
          Discretisation(place["discretisation"].one_of({no_bins, by_size, by_number})),
      .bins = number_if_any(place["bins"]).value_or(0),
      .morphology = place["morphology"].flag(),
      .ivh = place["ivh"] ? std::optional(Discretisation(
                                place["ivh"].one_of({ivh_names[0], ivh_names[1], ivh_names[2]})))
                          : std::nullopt,
      .ivh_bins = place["ivh_bins"].number_or(0)};
  check(settings);
  return settings;
}

Json json_of(const Settings& settings) {
  return Json()
      .set("set", set_names[std::size_t(settings.set)])
      .set("aggregation", aggregation_names[std::size_t(settings.aggregation)])
      .set("resampling", settings.resampling)
      .set("interpolation",
           settings.interpolation == Interpolation::cubic ? interpolation_names[1] : "")
      .set("round_intensities", settings.round_intensities)
      .set("minimum", settings.minimum)
      .set("maximum", settings.maximum)
      .set("outlier_sigmas", settings.outlier_sigmas)
      .set("discretisation", discretisation_names[std::size_t(settings.discretisation)])
      .set("bins", settings.bins)
      .set("morphology", Json::flag(settings.morphology))
      .set("ivh", settings.ivh ? ivh_names[std::size_t(*settings.ivh)] : "")
      .set("ivh_bins", settings.ivh_bins > 0 ? Json(settings.ivh_bins) : Json());
}

Acquisition read_acquisition(const JsonCursor& place) {
  place.allow({"pixel_spacing", "slice_thickness", "slice_spacing", "kvp", "contrast"});
  return {number_if_any(place["pixel_spacing"]), number_if_any(place["slice_thickness"]),
          number_if_any(place["kvp"]), flag_if_any(place["contrast"]),
          number_if_any(place["slice_spacing"])};
}

Json json_of(const Acquisition& scan) {
  return Json()
      .set("pixel_spacing", scan.pixel_spacing)
      .set("slice_thickness", scan.slice_thickness)
      .set("slice_spacing", scan.slice_spacing)
      .set("kvp", scan.kvp)
      .set("contrast", scan.contrast)
      .or_else("{}");
}

TrainingScans read_training_scans(const JsonCursor& place) {
  place.allow({"pixel_spacing", "slice_thickness", "slice_spacing", "kvp", "contrast"});
  return {range_if_any(place["pixel_spacing"]), range_if_any(place["slice_thickness"]),
          range_if_any(place["kvp"]), flag_if_any(place["contrast"]),
          range_if_any(place["slice_spacing"])};
}

Json json_of(const TrainingScans& scans) {
  return Json()
      .set("pixel_spacing", ends_of(scans.pixel_spacing))
      .set("slice_thickness", ends_of(scans.slice_thickness))
      .set("slice_spacing", ends_of(scans.slice_spacing))
      .set("kvp", ends_of(scans.kvp))
      .set("contrast", scans.contrast)
      .or_else("{}");
}

}  // namespace gynrisk::radiomics
