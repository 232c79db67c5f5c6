#include "radiomics/imaging/region.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "error.hpp"

namespace gynrisk::radiomics {
namespace {

void extend(std::optional<Box>& box, const Index& voxel) {
  if (!box) box = Box{voxel, voxel};
  for (int axis = 0; axis < 3; ++axis) {
    box->low[axis] = std::min(box->low[axis], voxel[axis]);
    box->high[axis] = std::max(box->high[axis], voxel[axis]);
  }
}

}  // namespace

Region::Region(const Geometry& geometry) : geometry_(geometry) {
  check(geometry);
  slices_.resize(geometry.size[2]);
}

std::span<const std::uint8_t> Region::slice(int number) const {
  check_slice_number(geometry_, number);
  return slices_[number];
}

std::span<std::uint8_t> Region::edit(int number) {
  check_slice_number(geometry_, number);
  slices_[number].resize(geometry_.pixels_per_slice());
  return slices_[number];
}

Box widened(const Box& box, const Index& margin, const Index& size) {
  Box wide{};
  for (int axis = 0; axis < 3; ++axis) {
    wide.low[axis] = std::max(0, box.low[axis] - margin[axis]);
    wide.high[axis] = std::min(size[axis] - 1, box.high[axis] + margin[axis]);
  }
  return wide;
}

std::size_t voxel_count(const Region& region, int slice) {
  auto pixels = region.slice(slice);
  std::size_t count = 0;
  for (std::uint64_t eight = 0; pixels.size() >= sizeof eight;
       pixels = pixels.subspan(sizeof eight)) {
    std::memcpy(&eight, pixels.data(), sizeof eight);
    count += std::popcount(eight);
  }
  for (const std::uint8_t inside : pixels) count += inside;
  return count;
}

std::size_t voxel_count(const Region& region) {
  std::size_t count = 0;
  for (int z = 0; z < region.geometry().size[2]; ++z) count += voxel_count(region, z);
  return count;
}

std::optional<Box> bounding_box(const Region& region, int slice) {
  const auto pixels = region.slice(slice);
  const int width = region.geometry().size[0];
  // Projects the slice on to both its edges, in a loop that has no branch and so vectorises.
  std::vector<std::uint8_t> columns(width);
  std::vector<int> rows;
  for (int y = 0; y < std::ssize(pixels) / width; ++y) {
    std::uint8_t any = 0;
    std::uint8_t* column = columns.data();
    for (const std::uint8_t inside : pixels.subspan(std::size_t(y) * width, width)) {
      any |= inside;
      *column++ |= inside;
    }
    if (any != 0) rows.push_back(y);
  }
  std::optional<Box> box;
  for (int x = 0; x < width; ++x) {
    if (columns[x] == 0) continue;
    extend(box, {x, rows.front(), slice});
    extend(box, {x, rows.back(), slice});
  }
  return box;
}

std::optional<Box> bounding_box(const Region& region) {
  std::optional<Box> box;
  for (int z = 0; z < region.geometry().size[2]; ++z) {
    if (const auto part = bounding_box(region, z)) {
      extend(box, part->low);
      extend(box, part->high);
    }
  }
  return box;
}

std::optional<double> dice(const Region& first, const Region& second) {
  check_same_grid(first.geometry(), second.geometry());
  std::size_t shared = 0;
  for (int z = 0; z < first.geometry().size[2]; ++z) {
    const auto a = first.slice(z);
    const auto b = second.slice(z);
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) shared += a[i] != 0 && b[i] != 0;
  }
  const std::size_t total = voxel_count(first) + voxel_count(second);
  if (total == 0) return std::nullopt;
  return 2 * double(shared) / double(total);
}

void check_same_grid(const Geometry& first, const Geometry& second) {
  if (first != second) throw Error("different_grids", "The region belongs to another image.");
}

void check_measurable(std::size_t voxels, const char* when) {
  if (voxels == 0) throw Error("empty_region", std::string("The region is empty") + when + ".");
  if (voxels == 1) {
    throw Error("single_voxel_region", std::string("The region is a single voxel") + when +
                                           ", which has no texture or spread.");
  }
}

}  // namespace gynrisk::radiomics
