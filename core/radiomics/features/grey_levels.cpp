#include "radiomics/features/grey_levels.hpp"

#include <algorithm>

namespace gynrisk::radiomics {
namespace {

/// Adds the stretches of a row that are not 0. The row starts at `start` in the grid.
void add_segments(std::vector<Segment>& segments, const auto* row, int width, int start) {
  for (int x = 0; x < width; ++x) {
    const int begin = x;
    while (x < width && row[x] != 0) ++x;
    if (x > begin) segments.push_back({start + begin, start + x});
  }
}

GreyLevels discretise(const Patch& patch, const Bins& bins, int first_slice, int depth,
                      const Index& margin) {
  const int width = patch.size[0];
  const int height = patch.size[1];
  const int row = width + 2 * margin[0];
  const int plane = row * (height + 2 * margin[1]);
  GreyLevels grid{.levels = std::vector<Level>(plane * (depth + 2 * margin[2]) + GreyLevels::lanes),
                  .count = bins.count(),
                  .strides = {1, row},
                  .longest_side = std::max({width, height, depth})};
  if (margin[2] > 0) grid.strides.push_back(plane);

  for (int z = 0; z < depth; ++z) {
    for (int y = 0; y < height; ++y) {
      const int from = ((first_slice + z) * height + y) * width;
      const int to = (z + margin[2]) * plane + (y + margin[1]) * row + margin[0];
      const std::size_t earlier = grid.outline.size();
      add_segments(grid.outline, &patch.inside[from], width, to);
      for (const auto [begin, end] : std::span(grid.outline).subspan(earlier)) {
        for (int v = begin; v < end; ++v)
          grid.levels[v] = Level(bins.level(patch.intensities[v - to + from]));
      }
      add_segments(grid.segments, &grid.levels[to], width, to);
    }
  }
  for (const auto [begin, end] : grid.segments) grid.voxels += end - begin;
  return grid;
}

}  // namespace

std::vector<int> GreyLevels::directions() const {
  std::vector<int> offsets = neighbours();
  std::erase_if(offsets, [](int offset) { return offset < 0; });
  return offsets;
}

std::vector<int> GreyLevels::neighbours() const {
  std::vector<int> offsets{0};
  for (const int stride : strides) {
    for (const int offset : std::vector(offsets)) {
      offsets.insert(offsets.end(), {offset - stride, offset + stride});
    }
  }
  offsets.erase(offsets.begin());
  return offsets;
}

GreyLevels slice_levels(const Patch& patch, const Bins& bins, int slice, int reach) {
  return discretise(patch, bins, slice, 1, {reach, reach, 0});
}

GreyLevels volume_levels(const Patch& patch, const Bins& bins) {
  return discretise(patch, bins, 0, patch.size[2], {1, 1, 1});
}

}  // namespace gynrisk::radiomics
