#include "radiomics/imaging/growing.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

#include "error.hpp"
#include "text/numbers.hpp"

namespace gynrisk::radiomics {
namespace {

std::pair<double, double> usual_range(const Image& image, const Index& seed) {
  const Box box = widened({seed, seed}, {2, 2, 0}, image.geometry().size);
  double count = 0;
  double sum = 0;
  double squares = 0;
  for (int y = box.low[1]; y <= box.high[1]; ++y) {
    for (int x = box.low[0]; x <= box.high[0]; ++x) {
      const double value = image.at({x, y, seed[2]});
      if (!std::isfinite(value)) continue;
      count += 1;
      sum += value;
      squares += value * value;
    }
  }
  const double mean = sum / count;
  const double half_width =
      std::max(20.0, 3 * std::sqrt(std::max(0.0, squares / count - mean * mean)));
  const double own = image.at(seed);
  return {std::floor(std::min(own, mean - half_width)),
          std::ceil(std::max(own, mean + half_width))};
}

/// Visits the voxels of a box that are joined to `start` through faces, along the first `axes`
/// axes. `enter` says whether a voxel joins, and must say so only once for each.
void flood(const Index& start, const Box& box, int axes, auto enter) {
  std::queue<Index> waiting;
  if (enter(start)) waiting.push(start);
  for (; !waiting.empty(); waiting.pop()) {
    for (int side = 0; side < 2 * axes; ++side) {
      const int axis = side / 2;
      Index next = waiting.front();
      next[axis] += side % 2 == 0 ? 1 : -1;
      if (next[axis] >= box.low[axis] && next[axis] <= box.high[axis] && enter(next))
        waiting.push(next);
    }
  }
}

void fill_holes(Region& region, int slice) {
  const auto box = bounding_box(region, slice);
  if (!box) return;
  constexpr std::uint8_t open = 2;
  const int width = region.geometry().size[0];
  const auto pixels = region.edit(slice);
  const auto enter = [&](const Index& voxel) {
    std::uint8_t& pixel = pixels[voxel[1] * width + voxel[0]];
    if (pixel != 0) return false;
    pixel = open;
    return true;
  };
  const auto& [low, high] = *box;
  for (int x = low[0]; x <= high[0]; ++x) {
    for (const int y : {low[1], high[1]}) flood({x, y, slice}, *box, 2, enter);
  }
  for (int y = low[1]; y <= high[1]; ++y) {
    for (const int x : {low[0], high[0]}) flood({x, y, slice}, *box, 2, enter);
  }
  for (int y = low[1]; y <= high[1]; ++y) {
    for (int x = low[0]; x <= high[0]; ++x) pixels[y * width + x] = pixels[y * width + x] != open;
  }
}

}  // namespace

Grown grow(Region& region, const Image& image, const Growth& growth) {
  const Geometry& geometry = image.geometry();
  const Index& seed = growth.seed;
  for (int axis = 0; axis < 3; ++axis) {
    if (seed[axis] < 0 || seed[axis] >= geometry.size[axis])
      throw Error("invalid_drawing", "That point is outside the image.");
  }
  const double own = image.at(seed);
  if (!std::isfinite(own)) throw Error("invalid_drawing", "That pixel has no value.");
  const auto [low, high] = usual_range(image, seed);
  Grown grown{growth.low.value_or(low), growth.high.value_or(high), false};
  if (own < grown.low || own > grown.high) {
    throw Error("invalid_drawing", "That pixel is " + text::plain(own, 1) + " HU, outside " +
                                       text::plain(grown.low, 1) + " to " +
                                       text::plain(grown.high, 1) + " HU.");
  }

  const auto position = [&](const Index& voxel) {
    return geometry.position({double(voxel[0]), double(voxel[1]), double(voxel[2])});
  };
  const Vector centre = position(seed);
  Region added(geometry);
  const auto enter = [&](const Index& voxel) {
    std::uint8_t& pixel = added.edit(voxel[2])[voxel[1] * geometry.size[0] + voxel[0]];
    if (pixel != 0) return false;
    if (const double value = image.at(voxel); !(value >= grown.low && value <= grown.high))
      return false;
    const bool is_near = distance(position(voxel), centre) <= growth.reach;
    grown.stopped_by_reach |= !is_near;
    pixel = is_near;
    return is_near;
  };
  flood(seed, widened({seed, seed}, geometry.size, geometry.size), growth.one_slice ? 2 : 3, enter);

  for (int z = 0; z < geometry.size[2]; ++z) {
    if (added.slice(z).empty()) continue;
    if (growth.fill_holes) fill_holes(added, z);
    const auto pixels = region.edit(z);
    std::ranges::transform(pixels, added.slice(z), pixels.begin(), std::bit_or<std::uint8_t>());
  }
  return grown;
}

}  // namespace gynrisk::radiomics
