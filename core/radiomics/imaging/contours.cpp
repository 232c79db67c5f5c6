#include "radiomics/imaging/contours.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "error.hpp"
#include "radiomics/imaging/drawing.hpp"
#include "text/numbers.hpp"

namespace gynrisk::radiomics {
namespace {

using Polygon = std::vector<Point>;

/// The contour's slice, and its corners on it.
std::pair<int, Polygon> on_slice(const Geometry& image, const Contour& contour) {
  const double slice = std::round(image.place(contour.front())[2]);
  Polygon corners;
  for (const Vector& position : contour) {
    const Vector place = image.place(position);
    for (int axis = 0; axis < 3; ++axis) {
      const double margin = axis < 2 ? 2 : 0.5;
      if (place[axis] > -margin && place[axis] < image.size[axis] - 1 + margin) continue;
      throw Error("mask_outside_image",
                  "The contours reach outside the image. They belong to another image, or the "
                  "image has lost slices.");
    }
    if (const double away = std::abs(place[2] - slice); away > 0.1) {
      throw Error("mask_misaligned",
                  "A contour lies " + text::plain(away * slice_distance(image), 2) +
                      " mm from the image's slice. It was drawn on another series.");
    }
    corners.push_back({place[0], place[1]});
  }
  return {int(slice), corners};
}

/// Whether a filled outline lies wholly within another.
bool lies_within(std::span<const std::uint32_t> inner, std::span<const std::uint32_t> outer) {
  return inner.size() < outer.size() && std::ranges::includes(outer, inner);
}

/// Outlines that merely overlap, or are there twice, add up; the even-odd rule would cut them away.
void fill_slice(Region& region, int slice, std::span<const Polygon> polygons) {
  std::vector<std::vector<std::uint32_t>> fills;
  for (const Polygon& polygon : polygons) {
    Region alone(region.geometry());
    fill_polygon(alone, slice, polygon, Ink::draw);
    auto& fill = fills.emplace_back();
    const auto pixels = alone.slice(slice);
    for (std::uint32_t i = 0; i < pixels.size(); ++i) {
      if (pixels[i] != 0) fill.push_back(i);
    }
  }
  std::ranges::sort(fills, [](const auto& a, const auto& b) {
    return a.size() != b.size() ? a.size() > b.size() : a < b;
  });
  fills.erase(std::ranges::unique(fills).begin(), fills.end());
  const auto pixels = region.edit(slice);
  for (const auto& fill : fills) {
    const auto depth =
        std::ranges::count_if(fills, [&](const auto& outer) { return lies_within(fill, outer); });
    for (const std::uint32_t i : fill) pixels[i] = depth % 2 == 0;
  }
}

}  // namespace

Region fill_contours(const Geometry& image, std::span<const Contour> contours) {
  std::map<int, std::vector<Polygon>> by_slice;
  for (const Contour& contour : contours) {
    if (contour.size() < 3) continue;
    auto [slice, corners] = on_slice(image, contour);
    by_slice[slice].push_back(std::move(corners));
  }
  Region region(image);
  for (const auto& [slice, polygons] : by_slice) fill_slice(region, slice, polygons);
  check_measurable(voxel_count(region));
  return region;
}

}  // namespace gynrisk::radiomics
