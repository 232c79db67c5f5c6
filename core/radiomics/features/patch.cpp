#include "radiomics/features/patch.hpp"

#include <algorithm>

#include "error.hpp"
#include "text/numbers.hpp"

namespace gynrisk::radiomics {

void check_patch_size(const Vector& size) {
  const auto [x, y, z] = size;
  if (x * y * z <= max_patch_voxels && std::max({x, y, z}) <= max_side) return;
  throw Error("region_too_large", "The region spans " + text::plain(x) + " x " + text::plain(y) +
                                      " x " + text::plain(z) + " voxels. The limits are " +
                                      text::plain(max_side) + " a side and " +
                                      std::to_string(max_patch_voxels) + " in all.");
}

Patch crop(const Image& image, const Region& region, const Box& box) {
  const auto& [low, high] = box;
  const Index size{high[0] - low[0] + 1, high[1] - low[1] + 1, high[2] - low[2] + 1};
  check_patch_size({double(size[0]), double(size[1]), double(size[2])});
  const int voxels = size[0] * size[1] * size[2];
  Patch patch{size, image.geometry().spacing, std::vector<float>(voxels),
              std::vector<std::uint8_t>(voxels)};
  int to = 0;
  for (int z = low[2]; z <= high[2]; ++z) {
    const auto intensities = image.slice(z);
    const auto inside = region.slice(z);
    if (intensities.empty()) {
      throw Error("missing_slices",
                  "Slice " + text::plain(z + 1) + " of the image has not been read.");
    }
    for (int y = low[1]; y <= high[1]; ++y, to += size[0]) {
      const int from = y * image.geometry().size[0] + low[0];
      std::copy_n(&intensities[from], size[0], &patch.intensities[to]);
      if (!inside.empty()) std::copy_n(&inside[from], size[0], &patch.inside[to]);
    }
  }
  return patch;
}

std::vector<float> intensities_inside(const Patch& patch) {
  std::vector<float> values(patch.inside.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[count] = patch.intensities[i];
    count += patch.inside[i] != 0;
  }
  values.resize(count);
  return values;
}

}  // namespace gynrisk::radiomics
