#include "radiomics/imaging/geometry.hpp"

#include <cmath>
#include <string>

#include "error.hpp"
#include "text/numbers.hpp"

namespace gynrisk::radiomics {
namespace {

/// Files round their direction cosines, some to four decimals.
constexpr double cosine_tolerance = 1e-3;

void require(bool holds, const std::string& message) {
  if (!holds) throw Error("invalid_geometry", message);
}

}  // namespace

Vector Geometry::position(const Vector& place) const {
  Vector result = origin;
  for (int axis = 0; axis < 3; ++axis) {
    for (int c = 0; c < 3; ++c) result[c] += place[axis] * spacing[axis] * axes[axis][c];
  }
  return result;
}

// By Cramer's rule, as rounded axes are not quite perpendicular.
Vector Geometry::place(const Vector& position) const {
  Vector result;
  for (int axis = 0; axis < 3; ++axis) {
    const Vector normal = cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
    result[axis] =
        dot(difference(position, origin), normal) / dot(axes[axis], normal) / spacing[axis];
  }
  return result;
}

void check(const Geometry& geometry) {
  const auto& [size, spacing, origin, axes] = geometry;
  const double voxels = double(size[0]) * size[1] * size[2];
  for (int axis = 0; axis < 3; ++axis) {
    require(size[axis] >= 1, "The image has no voxels.");
    if (size[axis] > max_side || voxels > max_voxels) {
      throw Error("image_too_large", "The image has " + text::plain(size[0]) + " x " +
                                         text::plain(size[1]) + " x " + text::plain(size[2]) +
                                         " voxels. The limits are " + text::plain(max_side) +
                                         " a side and " + std::to_string(max_voxels) + " in all.");
    }
    require(
        spacing[axis] >= 1e-3 && spacing[axis] <= 1e3,
        "The voxel spacing is " + text::plain(spacing[axis], 6) + " mm, outside 0.001 to 1000 mm.");
    require(std::isfinite(origin[axis]), "The image's position is not a finite number.");
    require(std::abs(dot(axes[axis], axes[axis]) - 1) <= cosine_tolerance,
            "The image's axes are not unit vectors.");
  }
  require(std::abs(dot(axes[0], axes[1])) <= cosine_tolerance,
          "The image's rows and columns are not perpendicular.");
  require(std::abs(dot(cross(axes[0], axes[1]), axes[2])) >= 0.7,
          "The image's slices are tilted by more than 45 degrees.");
}

bool is_tilted(const Geometry& geometry) {
  const auto& [columns, rows, slices] = geometry.axes;
  return std::abs(dot(columns, slices)) > cosine_tolerance ||
         std::abs(dot(rows, slices)) > cosine_tolerance;
}

double slice_distance(const Geometry& geometry) {
  const auto& [columns, rows, slices] = geometry.axes;
  return geometry.spacing[2] *
         (is_tilted(geometry) ? std::abs(dot(cross(columns, rows), slices)) : 1);
}

void check_slice_number(const Geometry& geometry, int number) {
  if (number >= 0 && number < geometry.size[2]) return;
  throw Error("no_such_slice", "Slices are numbered from 0 to " +
                                   text::plain(geometry.size[2] - 1) + ", not " +
                                   text::plain(number) + ".");
}

void check_slice_size(const Geometry& geometry, std::size_t values) {
  if (values == geometry.pixels_per_slice()) return;
  throw Error("wrong_slice_size", "A slice has " + std::to_string(values) + " values for " +
                                      std::to_string(geometry.pixels_per_slice()) + " pixels.");
}

double dot(const Vector& a, const Vector& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Vector cross(const Vector& a, const Vector& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Vector difference(const Vector& a, const Vector& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

Vector scaled(const Vector& v, double factor) {
  return {v[0] * factor, v[1] * factor, v[2] * factor};
}

Vector unit(const Vector& v) {
  const double length = distance(v, {});
  return {v[0] / length, v[1] / length, v[2] / length};
}

double distance(const Vector& a, const Vector& b) {
  const Vector between = difference(a, b);
  return std::sqrt(dot(between, between));
}

Heading heading(const Vector& direction) {
  int nearest = 0;
  for (int axis = 1; axis < 3; ++axis) {
    if (std::abs(direction[axis]) > std::abs(direction[nearest])) nearest = axis;
  }
  return {nearest, direction[nearest] < 0 ? -1 : 1};
}

char orientation_label(const Vector& direction) {
  const auto [axis, sign] = heading(direction);
  return (sign > 0 ? "LPS" : "RAI")[axis];
}

}  // namespace gynrisk::radiomics
