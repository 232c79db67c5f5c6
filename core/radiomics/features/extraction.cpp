#include "radiomics/features/extraction.hpp"

#include <cmath>
#include <utility>

#include "radiomics/features/ibsi.hpp"
#include "radiomics/features/li_2d.hpp"
#include "radiomics/features/local_intensity.hpp"
#include "radiomics/features/resampling.hpp"
#include "radiomics/imaging/diameter.hpp"

namespace gynrisk::radiomics {
namespace {

/// A box with room for the ball round its outermost voxels, on the old grid or the new.
Box with_peak_margin(const Box& box, const Geometry& geometry, const Settings& settings) {
  const double reach = (peak_radius + settings.resampling.value_or(0)) * geometry.spacing[2] /
                       slice_distance(geometry);
  Index margin{};
  for (int axis = 0; axis < 3; ++axis)
    margin[axis] = int(std::ceil(reach / geometry.spacing[axis]));
  return widened(box, margin, geometry.size);
}

Extraction measure(const Image& image, const Region& region, const Settings& settings) {
  const Geometry& geometry = image.geometry();
  std::optional<int> slice;
  if (settings.set == FeatureSet::li_2d) {
    slice = largest_slice(region)->slice;
    check_measurable(voxel_count(region, *slice), " on its largest slice");
  }
  Box box = slice ? *bounding_box(region, *slice) : *bounding_box(region);
  if (settings.morphology) box = with_peak_margin(box, geometry, settings);
  const auto patch_of = [&](bool upright) {
    return settings.resampling || upright ? resample(image, region, box, settings, upright)
                                          : crop(image, region, box);
  };
  const bool is_upright = is_tilted(geometry) && settings.aggregation != Aggregation::slices;
  const Patch patch = patch_of(is_upright);

  const Distribution intensities = tally(intensities_inside(patch));
  check_measurable(std::size_t(voxel_count(intensities)), " after resampling");
  const std::span<const Tally> kept = resegment(intensities, settings);
  const auto voxels = int(voxel_count(kept));
  check_measurable(voxels, " after re-segmentation");

  const Bins bins(kept, settings);
  if (slice) return {li_2d_features(patch, kept, bins, geometry), slice, voxels, bins.count()};
  Features features = ibsi_features(trimmed(patch), kept, bins, settings.aggregation);
  if (settings.morphology && is_tilted(geometry) && !is_upright) {
    const Patch upright = patch_of(true);
    check_measurable(intensities_inside(upright).size(), " after resampling");
    add_ibsi_morphology(features, upright, bins);
  } else if (settings.morphology) {
    add_ibsi_morphology(features, patch, bins);
  }
  if (settings.ivh) add_ibsi_volume_histogram(features, kept, settings);
  return {std::move(features), slice, voxels, bins.count()};
}

}  // namespace

Region with_values(const Image& image, Region region) {
  for (int z = 0; z < image.geometry().size[2]; ++z) {
    if (!image.has_gaps(z) || region.slice(z).empty()) continue;
    const std::vector<float> values = image.slice(z);
    const auto pixels = region.edit(z);
    for (std::size_t i = 0; i < pixels.size(); ++i)
      pixels[i] &= std::uint8_t(!std::isnan(values[i]));
  }
  return region;
}

Extraction extract(const Image& image, Region region, const Settings& settings) {
  check(settings);
  check_same_grid(image.geometry(), region.geometry());
  check_measurable(voxel_count(region));
  region = with_values(image, std::move(region));
  check_measurable(voxel_count(region), " where the image has values");
  return measure(image, region, settings);
}

// Measures two voxels, so that there is no second list of names to keep in step.
std::vector<std::string> feature_names(const Settings& settings) {
  const Geometry geometry{.size = {2, 1, 1}};
  Image image(geometry);
  image.store(0, std::vector<float>(2));
  Region region(geometry);
  for (std::uint8_t& inside : region.edit(0)) inside = 1;
  std::vector<std::string> names;
  const Settings unprocessed{.set = settings.set,
                             .aggregation = settings.aggregation,
                             .morphology = settings.morphology,
                             .ivh = settings.ivh,
                             .ivh_bins = settings.ivh_bins};
  for (Feature& feature : extract(image, region, unprocessed).features) {
    names.push_back(std::move(feature.name));
  }
  return names;
}

}  // namespace gynrisk::radiomics
