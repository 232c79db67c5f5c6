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
  const Geometry& geometry = image.geometry();
  Patch patch{size,
              {geometry.spacing[0], geometry.spacing[1], slice_distance(geometry)},
              std::vector<float>(voxels),
              std::vector<std::uint8_t>(voxels)};
  int to = 0;
  for (int z = low[2]; z <= high[2]; ++z) {
    const auto inside = region.slice(z);
    for (int y = low[1]; y <= high[1]; ++y, to += size[0]) {
      image.read({low[0], y, z}, std::span(patch.intensities).subspan(to, size[0]));
      if (!inside.empty())
        std::copy_n(&inside[y * geometry.size[0] + low[0]], size[0], &patch.inside[to]);
    }
  }
  return patch;
}

Patch trimmed(const Patch& patch) {
  const auto [width, height, depth] = patch.size;
  Region region({.size = patch.size});
  for (int z = 0; z < depth; ++z)
    std::copy_n(&patch.inside[std::size_t(z) * width * height], width * height,
                region.edit(z).begin());
  const auto [low, high] = *bounding_box(region);
  Patch part{{high[0] - low[0] + 1, high[1] - low[1] + 1, high[2] - low[2] + 1}, patch.spacing};
  for (int z = low[2]; z <= high[2]; ++z) {
    for (int y = low[1]; y <= high[1]; ++y) {
      const int from = (z * height + y) * width + low[0];
      const auto append = [&](auto& to, const auto& all) {
        to.insert(to.end(), all.begin() + from, all.begin() + from + part.size[0]);
      };
      append(part.intensities, patch.intensities);
      append(part.inside, patch.inside);
    }
  }
  return part;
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
