#include "radiomics/imaging/diameter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "threshold.hpp"

namespace gynrisk::radiomics {
namespace {

/// Adds a row's end to one side of the convex hull, dropping the corners that it hides (Andrew's
/// monotone chain). `side` is -1 for the rows' first pixels and 1 for their last.
void extend(std::vector<Pixel>& chain, Pixel next, int side) {
  for (; chain.size() >= 2; chain.pop_back()) {
    const Pixel a = chain[chain.size() - 2];
    const Pixel b = chain.back();
    if (side * ((b.x - a.x) * (next.y - a.y) - (next.x - a.x) * (b.y - a.y)) > 0) break;
  }
  chain.push_back(next);
}

}  // namespace

std::vector<Pixel> hull_corners(std::span<const std::uint8_t> slice, int width) {
  // As bytes, they are sought with memchr.
  constexpr std::uint8_t inside = 1;
  constexpr std::uint8_t outside = 0;
  std::vector<Pixel> left;
  std::vector<Pixel> right;
  for (int y = 0; y < std::ssize(slice) / width; ++y) {
    const auto row = slice.subspan(std::size_t(y) * width, width);
    const auto first = int(std::ranges::find(row, inside) - row.begin());
    if (first == width) continue;
    int last = first;
    for (auto next = row.begin() + first; next != row.end();
         next = std::find(next, row.end(), inside)) {
      next = std::find(next, row.end(), outside);
      last = int(next - row.begin()) - 1;
    }
    extend(left, {first, y}, -1);
    extend(right, {last, y}, 1);
  }
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

double diameter(std::span<const std::uint8_t> slice, int width, const Vector& spacing) {
  const std::vector<Pixel> hull = hull_corners(slice, width);
  const auto squared_length = [&](int x, int y, int z) {
    const Vector between{x * spacing[0], y * spacing[1], z * spacing[2]};
    return between[0] * between[0] + between[1] * between[1] + between[2] * between[2];
  };
  double longest = 0;
  for (std::size_t i = 0; i < hull.size(); ++i) {
    const Pixel a = hull[i];
    for (const Pixel b : std::span(hull).subspan(i)) {
      const int x = std::abs(a.x - b.x);
      const int y = std::abs(a.y - b.y);
      // Opposite faces are one voxel farther apart than the centres, along one of the three axes.
      longest = std::max({longest, squared_length(x + 1, y, 0), squared_length(x, y + 1, 0),
                          squared_length(x, y, 1)});
    }
  }
  return std::sqrt(longest);
}

std::optional<LargestSlice> largest_slice(const Region& region) {
  const auto& [size, spacing, origin, axes] = region.geometry();
  const bool rises_to_head = heading(axes[2]).sign > 0;
  std::optional<LargestSlice> largest;
  std::pair<double, std::size_t> record{};
  for (int k = 0; k < size[2]; ++k) {
    const int z = rises_to_head ? k : size[2] - 1 - k;
    const double length = diameter(region.slice(z), size[0], {spacing[0], spacing[1], 0});
    const std::pair rank{round_for_threshold(length), voxel_count(region, z)};
    if (rank > record) {
      record = rank;
      largest = {z, length};
    }
  }
  return largest;
}

}  // namespace gynrisk::radiomics
