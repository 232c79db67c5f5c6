#pragma once

#include <span>

#include "radiomics/imaging/region.hpp"

// Both tools change the pixels whose centres they cover, and may reach beyond the slice.
// They throw Error `invalid_drawing` or `no_such_slice`.
namespace gynrisk::radiomics {

/// A place on a slice, in pixels. The centre of the first pixel is (0, 0), its corner (-0.5, -0.5).
struct Point {
  double x;
  double y;
};

enum class Ink { draw, erase };

inline constexpr std::size_t max_points = 100'000;

/// Fills a polygon, which closes itself, by the even-odd rule. A centre exactly on an edge counts
/// on the polygon's low sides only, so that polygons with a common edge share no pixel.
void fill_polygon(Region& region, int slice, std::span<const Point> corners, Ink ink);

/// The brush, or with `Ink::erase` the eraser: covers whatever is within `radius` millimetres of
/// the path, so that it is round in the patient and leaves no holes when moved quickly.
void stroke(Region& region, int slice, std::span<const Point> path, double radius, Ink ink);

}  // namespace gynrisk::radiomics
