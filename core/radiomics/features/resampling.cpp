#include "radiomics/features/resampling.hpp"

#include <algorithm>
#include <cmath>

namespace gynrisk::radiomics {
namespace {

/// The threshold for being inside the region. It is just under 0.5, so that a new voxel halfway
/// between two old ones is inside whichever way its weights round.
constexpr double half = 0.5 - 1e-9;

/// The two old voxels on either side of a new one, along one axis.
struct Neighbours {
  int before;
  int after;
  double weight_after;

  [[nodiscard]] double blend(auto value_at) const {
    const double start = value_at(before);
    return start + weight_after * (value_at(after) - start);
  }
};

/// The new voxels along one axis that the old ones from `low` to `high` can bring inside.
struct Line {
  /// In old voxels.
  double start;
  double step;
  double count;
};

Line line_over(int low, int high, int size, double step) {
  // NIfTI keeps spacings in single precision, whose error must not add a voxel to the grid.
  const double new_size = std::ceil(size / step * (1 - 1e-6));
  const double origin = (size - 1 - (new_size - 1) * step) / 2;
  const double first = std::max(0.0, std::floor((low - 0.5 - origin) / step));
  const double last = std::min(new_size - 1, std::ceil((high + 0.5 - origin) / step));
  return {origin + first * step, step, last - first + 1};
}

std::vector<Neighbours> neighbours_along(const Line& line, int size) {
  std::vector<Neighbours> all;
  for (int i = 0; i < line.count; ++i) {
    const double place = std::clamp(line.start + i * line.step, 0.0, size - 1.0);
    all.push_back({int(place), int(std::ceil(place)), place - std::floor(place)});
  }
  return all;
}

}  // namespace

Patch resample(const Image& image, const Region& region, const Box& box, const Settings& settings) {
  const Geometry& geometry = image.geometry();
  Patch patch{.spacing = geometry.spacing};
  std::array<Line, 3> lines{};
  lines[2] = {double(box.low[2]), 1, box.high[2] - box.low[2] + 1.0};
  for (int axis = 0; axis < (settings.aggregation == Aggregation::slices ? 2 : 3); ++axis) {
    patch.spacing[axis] = *settings.resampling;
    lines[axis] = line_over(box.low[axis], box.high[axis], geometry.size[axis],
                            patch.spacing[axis] / geometry.spacing[axis]);
  }
  check_patch_size({lines[0].count, lines[1].count, lines[2].count});

  std::array<std::vector<Neighbours>, 3> neighbours;
  Box source{};
  for (int axis = 0; axis < 3; ++axis) {
    patch.size[axis] = int(lines[axis].count);
    neighbours[axis] = neighbours_along(lines[axis], geometry.size[axis]);
    source.low[axis] = neighbours[axis].front().before;
    source.high[axis] = neighbours[axis].back().after;
  }
  const Patch old = crop(image, region, source);
  const auto index = [&](int x, int y, int z) {
    return ((z - source.low[2]) * old.size[1] + y - source.low[1]) * old.size[0] + x -
           source.low[0];
  };

  patch.intensities.reserve(std::size_t(patch.size[0]) * patch.size[1] * patch.size[2]);
  patch.inside.reserve(patch.intensities.capacity());
  for (const Neighbours& slices : neighbours[2]) {
    for (const Neighbours& rows : neighbours[1]) {
      for (const Neighbours& columns : neighbours[0]) {
        const auto interpolate = [&](auto value_at) {
          return slices.blend([&](int z) {
            return rows.blend([&](int y) {
              return columns.blend([&](int x) { return value_at(index(x, y, z)); });
            });
          });
        };
        const bool inside = interpolate([&](int i) { return old.inside[i] != 0; }) >= half;
        const double value = inside ? interpolate([&](int i) { return old.intensities[i]; }) : 0;
        patch.inside.push_back(inside);
        patch.intensities.push_back(
            float(settings.round_intensities ? std::nearbyint(value) : value));
      }
    }
  }
  return patch;
}

}  // namespace gynrisk::radiomics
