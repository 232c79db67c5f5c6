#include "radiomics/imaging/between_slices.hpp"

#include <algorithm>
#include <cmath>

#include "radiomics/imaging/distance_map.hpp"

namespace gynrisk::radiomics {
namespace {

std::vector<int> drawn_slices(const Region& region) {
  std::vector<int> drawn;
  for (int z = 0; z < region.geometry().size[2]; ++z) {
    if (voxel_count(region, z) > 0) drawn.push_back(z);
  }
  return drawn;
}

Vector centre_of(const Region& region, int slice) {
  const auto pixels = region.slice(slice);
  const int width = region.geometry().size[0];
  Vector sum{};
  for (int i = 0; i < std::ssize(pixels); ++i) {
    if (pixels[i] == 0) continue;
    const auto [y, x] = std::div(i, width);
    sum = {sum[0] + x, sum[1] + y, 0};
  }
  return scaled(sum, 1 / double(voxel_count(region, slice)));
}

void fill_gap(Region& region, int below, int above) {
  const auto [width, height, depth] = region.geometry().size;
  const Box a = *bounding_box(region, below);
  const Box b = *bounding_box(region, above);
  // Each map reaches as far as the other outline can, once their centres coincide.
  const auto extent = [](const Box& box) {
    return 1 + std::max(box.high[0] - box.low[0], box.high[1] - box.low[1]);
  };
  const DistanceMap from(region, below, extent(b));
  const DistanceMap to(region, above, extent(a));
  const Vector travel = difference(centre_of(region, above), centre_of(region, below));
  for (int z = below + 1; z < above; ++z) {
    const double t = double(z - below) / (above - below);
    const auto span = [&](int axis, int size) {
      const double ahead = t * travel[axis];
      const double behind = (t - 1) * travel[axis];
      return std::pair(
          std::max(0, int(std::min(a.low[axis] + ahead, b.low[axis] + behind)) - 1),
          std::min(size - 1, int(std::max(a.high[axis] + ahead, b.high[axis] + behind)) + 1));
    };
    const auto [left, right] = span(0, width);
    const auto [top, bottom] = span(1, height);
    const auto pixels = region.edit(z);
    for (int y = top; y <= bottom; ++y) {
      for (int x = left; x <= right; ++x) {
        pixels[y * width + x] =
            std::lerp(from.at(x - t * travel[0], y - t * travel[1]),
                      to.at(x + (1 - t) * travel[0], y + (1 - t) * travel[1]), t) > 0;
      }
    }
  }
}

}  // namespace

int skipped_slices(const Region& region) {
  const std::vector<int> drawn = drawn_slices(region);
  return drawn.empty() ? 0 : drawn.back() - drawn.front() + 1 - int(drawn.size());
}

void fill_between_slices(Region& region) {
  const std::vector<int> drawn = drawn_slices(region);
  for (std::size_t k = 1; k < drawn.size(); ++k) {
    if (drawn[k] > drawn[k - 1] + 1) fill_gap(region, drawn[k - 1], drawn[k]);
  }
}

}  // namespace gynrisk::radiomics
