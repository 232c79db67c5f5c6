#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "radiomics/features/extraction.hpp"
#include "radiomics/features/grey_levels.hpp"
#include "radiomics/features/size_matrix.hpp"
#include "refusal.hpp"
#include "stats/random.hpp"

namespace gynrisk::radiomics::testing {

using gynrisk::testing::refusal;

std::string refusal_code(auto action) {
  const std::string text = refusal(action);
  return text.substr(0, text.find(':'));
}

inline bool near(const Value& value, double expected) {
  return value && std::abs(*value - expected) <= 1e-10 * (1 + std::abs(expected));
}

inline bool missing(const Value& value, Undefined why) { return !value && value.error() == why; }

inline std::vector<Index> voxels_of(const Index& size) {
  std::vector<Index> all(std::size_t(size[0]) * size[1] * size[2]);
  for (int i = 0; i < std::ssize(all); ++i) {
    all[i] = {i % size[0], i / size[0] % size[1], i / size[0] / size[1]};
  }
  return all;
}

inline Index moved(const Index& voxel, const Index& step, int times = 1) {
  return {voxel[0] + times * step[0], voxel[1] + times * step[1], voxel[2] + times * step[2]};
}

/// From a voxel to each of its 26 neighbours. The last 13 point forwards.
inline std::vector<Index> steps() {
  std::vector<Index> all = voxels_of({3, 3, 3});
  for (Index& step : all) step = moved(step, {-1, -1, -1});
  std::erase(all, Index{});
  return all;
}

/// An image with a region.
struct Scan {
  Image image;
  Region region;

  explicit Scan(const Geometry& geometry) : image(geometry), region(geometry) {}

  [[nodiscard]] const Index& size() const { return image.geometry().size; }

  void set(const Index& voxel, double intensity, bool inside = true) {
    auto values = image.slice(voxel[2]);
    values.resize(image.geometry().pixels_per_slice());
    values[voxel[1] * size()[0] + voxel[0]] = float(intensity);
    image.store(voxel[2], values);
    region.edit(voxel[2])[voxel[1] * size()[0] + voxel[0]] = inside;
  }

  /// 0 outside the region or the image.
  [[nodiscard]] int at(const Index& voxel) const {
    for (int axis = 0; axis < 3; ++axis) {
      if (voxel[axis] < 0 || voxel[axis] >= size()[axis]) return 0;
    }
    const int i = voxel[1] * size()[0] + voxel[0];
    return region.slice(voxel[2])[i] != 0 ? int(image.slice(voxel[2])[i]) : 0;
  }

  [[nodiscard]] Patch patch() const {
    return crop(image, region, {{}, moved(size(), {-1, -1, -1})});
  }

  /// With the intensities as the levels; a single slice has a margin of 7.
  [[nodiscard]] GreyLevels levels(const Settings& settings = preset("ibsi-none")) const {
    const Patch whole = patch();
    const Bins bins(resegment(tally(intensities_inside(whole)), settings), settings);
    return size()[2] == 1 ? slice_levels(whole, bins, 0, 7) : volume_levels(whole, bins);
  }

  [[nodiscard]] std::map<std::string, Value> features(const Settings& settings) const {
    std::map<std::string, Value> by_name;
    for (const auto& [name, value] : extract(image, region, settings).features)
      by_name[name] = value;
    return by_name;
  }
};

/// "12. 321|111 ..." is two slices of two rows. A digit is an intensity, a dot is outside.
inline Scan scan(std::string_view text, const Vector& spacing = {1, 1, 1}) {
  const int depth = int(std::ranges::count(text, '|')) + 1;
  const int height = int(std::ranges::count(text, ' ')) / depth + 1;
  const int width = int(std::min(text.find_first_of(" |"), text.size()));
  Scan result({.size = {width, height, depth}, .spacing = spacing});
  for (const auto [x, y, z] : voxels_of(result.size())) {
    const char mark = text[(z * height + y) * (width + 1) + x];
    result.set({x, y, z}, mark == '.' ? 0 : mark - '0', mark != '.');
  }
  return result;
}

/// Intensities from 1 to `levels`, with one voxel in `holes` outside.
inline Scan random_scan(std::uint64_t seed, const Index& size, int levels, int holes = 6) {
  stats::Random random(seed);
  Scan result({.size = size});
  for (const Index& voxel : voxels_of(size)) {
    const auto intensity = 1 + random.below(levels);
    result.set(voxel, intensity, random.below(holes) != 0);
  }
  return result;
}

/// The same patient in a file whose axis k is the scan's `order[k]`, reversed if bit k of `flips`
/// is set.
inline Scan restored(const Scan& original, const Index& order, int flips) {
  const Geometry& old = original.image.geometry();
  Geometry geometry;
  const auto source = [&](const Index& voxel) {
    Index from{};
    for (int k = 0; k < 3; ++k) {
      from[order[k]] = (flips >> k & 1) != 0 ? old.size[order[k]] - 1 - voxel[k] : voxel[k];
    }
    return from;
  };
  for (int k = 0; k < 3; ++k) {
    geometry.size[k] = old.size[order[k]];
    geometry.spacing[k] = old.spacing[order[k]];
    geometry.axes[k] = old.axes[order[k]];
    if ((flips >> k & 1) != 0) geometry.axes[k] = difference({}, geometry.axes[k]);
  }
  const Index first = source({});
  geometry.origin = old.position({double(first[0]), double(first[1]), double(first[2])});
  Scan result(geometry);
  for (const Index& voxel : voxels_of(geometry.size)) {
    const auto [x, y, z] = source(voxel);
    result.set(voxel, original.image.slice(z)[y * old.size[0] + x], original.at({x, y, z}) != 0);
  }
  return result;
}

/// A region in the notation of `scan`, with # for inside.
inline std::string picture(const Region& region) {
  const Index& size = region.geometry().size;
  std::string text;
  for (const auto [x, y, z] : voxels_of(size)) {
    if (x == 0 && !text.empty()) text += y == 0 ? '|' : ' ';
    text += !region.slice(z).empty() && region.slice(z)[y * size[0] + x] != 0 ? '#' : '.';
  }
  return text;
}

inline int offset_of(const GreyLevels& grid, const Index& step) {
  int offset = 0;
  for (std::size_t axis = 0; axis < grid.strides.size(); ++axis)
    offset += step[axis] * grid.strides[axis];
  return offset;
}

/// The counts that are not 0, by level and size.
using Cells = std::map<std::pair<int, int>, int>;

inline Cells cells(const SizeMatrix& matrix) {
  Cells found;
  for (const auto& [size, counts] : matrix.columns()) {
    for (int level = 1; level <= matrix.levels(); ++level) {
      if (counts[level] != 0) found[{level, size}] = int(counts[level]);
    }
  }
  return found;
}

/// The names of the features in which two scans differ.
inline std::string differences(const Scan& a, const Scan& b, const Settings& settings) {
  const auto others = b.features(settings);
  std::string names;
  for (const auto& [name, value] : a.features(settings)) {
    const Value& other = others.at(name);
    if (value ? !near(other, *value) : !missing(other, value.error()))
      names.append(name).append(" ");
  }
  return names;
}

}  // namespace gynrisk::radiomics::testing
