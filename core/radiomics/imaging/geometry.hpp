#pragma once

#include <array>
#include <cstddef>

namespace gynrisk::radiomics {

/// Column, row and slice.
using Index = std::array<int, 3>;

/// In patient coordinates, as DICOM and ITK have them: millimetres towards the patient's left,
/// back and head.
using Vector = std::array<double, 3>;

inline constexpr int max_side = 4096;
/// 512 x 512 x 1,024, which takes 512 MiB as a CT.
inline constexpr int max_voxels = 1 << 28;

/// Where a grid of voxels lies in the patient.
struct Geometry {
  Index size{};
  /// Millimetres between the centres of neighbouring columns, rows and slices.
  Vector spacing{1, 1, 1};
  /// The centre of the first voxel.
  Vector origin{};
  /// The unit vectors along which the column, row and slice numbers rise. With a tilted gantry the
  /// third leans from the slices' normal.
  std::array<Vector, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  [[nodiscard]] std::size_t pixels_per_slice() const { return std::size_t(size[0]) * size[1]; }
  /// The patient coordinates of a place in the grid; voxel centres are at whole numbers.
  [[nodiscard]] Vector position(const Vector& place) const;
  /// The inverse of `position`.
  [[nodiscard]] Vector place(const Vector& position) const;

  bool operator==(const Geometry&) const = default;
};

/// Throws Error `image_too_large` beyond the limits above, and `invalid_geometry` unless spacings
/// are from 0.001 to 1,000 mm, the origin is finite and the axes are unit vectors, the first two
/// perpendicular and the third within 45 degrees of their normal.
void check(const Geometry& geometry);

/// Whether each slice is shifted within its plane from the one before, as by a tilted gantry.
bool is_tilted(const Geometry& geometry);

/// The millimetres between the planes of neighbouring slices.
double slice_distance(const Geometry& geometry);

/// Throws Error `no_such_slice`. Slices are numbered from 0.
void check_slice_number(const Geometry& geometry, int number);

/// Throws Error `wrong_slice_size` unless that many values fill one slice.
void check_slice_size(const Geometry& geometry, std::size_t values);

double dot(const Vector& a, const Vector& b);
Vector cross(const Vector& a, const Vector& b);
Vector difference(const Vector& a, const Vector& b);
Vector scaled(const Vector& v, double factor);
/// The same direction, with a length of 1.
Vector unit(const Vector& v);
/// The Euclidean distance. Between two patient positions, it is a calliper measurement in mm.
double distance(const Vector& a, const Vector& b);

/// The coordinate axis that lies nearest to a direction.
struct Heading {
  int axis;
  /// 1 along the axis, -1 against it.
  int sign;
};
Heading heading(const Vector& direction);

/// L, R, P, A, S or I: the side of the patient that a direction points to most.
char orientation_label(const Vector& direction);

}  // namespace gynrisk::radiomics
