#include "radiomics/features/extraction.hpp"

#include <utility>

#include "radiomics/features/ibsi.hpp"
#include "radiomics/features/li_2d.hpp"
#include "radiomics/features/resampling.hpp"
#include "radiomics/imaging/diameter.hpp"

namespace gynrisk::radiomics {

Extraction extract(const Image& image, const Region& region, const Settings& settings) {
  check(settings);
  check_same_grid(image.geometry(), region.geometry());
  check_measurable(voxel_count(region));

  std::optional<int> slice;
  if (settings.set == FeatureSet::li_2d) {
    slice = largest_slice(region)->slice;
    check_measurable(voxel_count(region, *slice), " on its largest slice");
  }
  const Box box = slice ? *bounding_box(region, *slice) : *bounding_box(region);
  const Patch patch =
      settings.resampling ? resample(image, region, box, settings) : crop(image, region, box);

  const Distribution intensities = tally(intensities_inside(patch));
  check_measurable(std::size_t(voxel_count(intensities)), " after resampling");
  const std::span<const Tally> kept = resegment(intensities, settings);
  const auto voxels = int(voxel_count(kept));
  check_measurable(voxels, " after re-segmentation");

  const Bins bins(kept, settings);
  return {slice ? li_2d_features(patch, kept, bins, image.geometry())
                : ibsi_features(patch, kept, bins, settings.aggregation),
          slice, voxels, bins.count()};
}

// Measures two voxels, so that there is no second list of names to keep in step.
std::vector<std::string> feature_names(const Settings& settings) {
  const Geometry geometry{.size = {2, 1, 1}};
  Image image(geometry);
  image.store(0, std::vector<float>(2));
  Region region(geometry);
  for (std::uint8_t& inside : region.edit(0)) inside = 1;
  std::vector<std::string> names;
  const Settings unprocessed{.set = settings.set, .aggregation = settings.aggregation};
  for (Feature& feature : extract(image, region, unprocessed).features) {
    names.push_back(std::move(feature.name));
  }
  return names;
}

}  // namespace gynrisk::radiomics
