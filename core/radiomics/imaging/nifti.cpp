#include "radiomics/imaging/nifti.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <span>

#include "error.hpp"

namespace gynrisk::radiomics {
namespace {

/// Where each field starts, under its name in the standard.
namespace field {
constexpr int sizeof_hdr = 0;
constexpr int dim = 40;
constexpr int datatype = 70;
constexpr int bitpix = 72;
constexpr int pixdim = 76;
constexpr int vox_offset = 108;
constexpr int scl_slope = 112;
constexpr int scl_inter = 116;
constexpr int xyzt_units = 123;
constexpr int qform_code = 252;
constexpr int sform_code = 254;
constexpr int quatern = 256;
constexpr int qoffset = 268;
constexpr int srow = 280;
constexpr int magic = 344;
}  // namespace field

constexpr std::int32_t header_size = 348;
constexpr std::string_view single_file{"n+1\0", 4};

struct Fields {
  std::string_view bytes;
  bool big_endian;

  template <class Value>
  [[nodiscard]] Value get(int start, int index = 0) const {
    Value value;
    std::memcpy(&value, &bytes[start + index * sizeof value], sizeof value);
    if (big_endian) std::ranges::reverse(std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }
  [[nodiscard]] int whole(int start, int index = 0) const {
    return get<std::int16_t>(start, index);
  }
  [[nodiscard]] double real(int start, int index = 0) const { return get<float>(start, index); }
  [[nodiscard]] Vector triple(int start, int first = 0, int step = 1) const {
    return {real(start, first), real(start, first + step), real(start, first + 2 * step)};
  }
};

/// From NIfTI's directions to DICOM's, or back.
Vector turned(const Vector& v) { return {0 - v[0], 0 - v[1], v[2]}; }

[[noreturn]] void refuse() { throw Error("invalid_image", "is damaged, or is not NIfTI-1"); }
[[noreturn]] void refuse_values() {
  throw Error("several_values", "has several values for each voxel, as in colour or over time");
}

PixelType type_of(int code) {
  using enum PixelType;
  constexpr std::pair<int, PixelType> types[]{
      {2, uint8},  {4, int16},    {8, int32},    {16, float32}, {64, float64},
      {256, int8}, {512, uint16}, {768, uint32}, {1024, int64}, {1280, uint64}};
  for (const auto& [known, type] : types) {
    if (known == code) return type;
  }
  refuse_values();
}

Geometry by_qform(const Fields& fields, Geometry grid) {
  const Vector part = fields.triple(field::quatern);
  const double rest = 1 - dot(part, part);
  // Single precision leaves a half turn with a small remainder, which is no real part.
  const double a = rest < 1e-7 ? 0 : std::sqrt(rest);
  const auto [b, c, d] = a > 0 ? part : unit(part);
  grid.axes = {turned({a * a + b * b - c * c - d * d, 2 * (b * c + a * d), 2 * (b * d - a * c)}),
               turned({2 * (b * c - a * d), a * a + c * c - b * b - d * d, 2 * (c * d + a * b)}),
               turned({2 * (b * d + a * c), 2 * (c * d - a * b), a * a + d * d - b * b - c * c})};
  if (fields.real(field::pixdim) < 0) grid.axes[2] = difference({}, grid.axes[2]);
  grid.origin = turned(fields.triple(field::qoffset));
  return grid;
}

Geometry by_sform(const Fields& fields, Geometry grid) {
  for (int axis = 0; axis < 3; ++axis) {
    const Vector step = turned(fields.triple(field::srow, axis, 4));
    const double length = distance(step, {});
    // pixdim holds the same length with one rounding in place of three.
    if (!(std::abs(grid.spacing[axis] / length - 1) < 1e-5)) grid.spacing[axis] = length;
    grid.axes[axis] = unit(step);
  }
  grid.origin = turned(fields.triple(field::srow, 3, 4));
  return grid;
}

bool differ(const Geometry& first, const Geometry& second) {
  for (int corner = 0; corner < 8; ++corner) {
    Vector place;
    for (int axis = 0; axis < 3; ++axis)
      place[axis] = (corner >> axis & 1) * (first.size[axis] - 1);
    if (distance(first.place(second.position(place)), place) > 0.1) return true;
  }
  return false;
}

/// The b, c and d of the unit quaternion, with a at least 0, that turns x, y and z into the
/// columns.
Vector quaternion(const std::array<Vector, 3>& m) {
  // Four times each product of two of its parts. The row with the largest square is the most exact.
  const double products[4][4]{
      {1 + m[0][0] + m[1][1] + m[2][2], m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0]},
      {m[1][2] - m[2][1], 1 + m[0][0] - m[1][1] - m[2][2], m[0][1] + m[1][0], m[2][0] + m[0][2]},
      {m[2][0] - m[0][2], m[0][1] + m[1][0], 1 - m[0][0] + m[1][1] - m[2][2], m[1][2] + m[2][1]},
      {m[0][1] - m[1][0], m[2][0] + m[0][2], m[1][2] + m[2][1], 1 - m[0][0] - m[1][1] + m[2][2]}};
  int best = 0;
  for (int row = 1; row < 4; ++row) {
    if (products[row][row] > products[best][best]) best = row;
  }
  const double* row = products[best];
  return scaled({row[1], row[2], row[3]}, (row[0] < 0 ? -0.5 : 0.5) / std::sqrt(row[best]));
}

}  // namespace

NiftiHeader read_nifti_header(std::string_view bytes) {
  if (bytes.size() < nifti_header_bytes || bytes.substr(field::magic, 4) != single_file) refuse();
  const Fields fields{bytes, bytes[0] == 0};
  const int dimensions = fields.whole(field::dim);
  const double offset = fields.real(field::vox_offset);
  if (fields.get<std::int32_t>(field::sizeof_hdr) != header_size || dimensions < 1 ||
      dimensions > 7 || !(offset < 1 << 27))
    refuse();
  for (int axis = 4; axis <= dimensions; ++axis) {
    if (fields.whole(field::dim, axis) > 1) refuse_values();
  }

  Geometry grid;
  for (int axis = 0; axis < 3; ++axis) {
    grid.size[axis] = axis < dimensions ? fields.whole(field::dim, axis + 1) : 1;
    if (axis < dimensions) grid.spacing[axis] = std::abs(fields.real(field::pixdim, axis + 1));
  }
  const bool has_qform = fields.whole(field::qform_code) > 0;
  const bool has_sform = fields.whole(field::sform_code) > 0;
  const Geometry rotated = has_qform ? by_qform(fields, grid) : grid;
  Geometry geometry = has_sform ? by_sform(fields, grid) : rotated;
  const bool forms_differ = has_qform && has_sform && differ(geometry, rotated);

  const int units = bytes[field::xyzt_units] & 7;
  const double millimetres = units == 1 ? 1000 : units == 3 ? 0.001 : 1;
  geometry.spacing = scaled(geometry.spacing, millimetres);
  geometry.origin = scaled(geometry.origin, millimetres);

  PixelFormat format{type_of(fields.whole(field::datatype)), fields.big_endian};
  if (const double slope = fields.real(field::scl_slope); slope != 0 && std::isfinite(slope)) {
    const double intercept = fields.real(field::scl_inter);
    format.slope = slope;
    format.intercept = std::isfinite(intercept) ? intercept : 0;
  }
  return {.geometry = geometry,
          .format = format,
          .offset = std::size_t(std::max(offset, double(nifti_header_bytes))),
          .has_spacing = !std::ranges::contains(geometry.spacing, 0.0),
          .has_orientation = has_qform || has_sform,
          .forms_differ = forms_differ};
}

std::string nifti_mask_header(const Geometry& geometry) {
  std::string bytes(nifti_header_bytes, '\0');
  const auto put = [&](int start, auto value, int index = 0) {
    std::memcpy(&bytes[start + index * sizeof value], &value, sizeof value);
  };
  std::array<Vector, 3> axes{};
  std::ranges::transform(geometry.axes, axes.begin(), turned);
  const Vector origin = turned(geometry.origin);
  for (int axis = 0; axis < 7; ++axis) {
    put(field::dim, std::int16_t(axis < 3 ? geometry.size[axis] : 1), axis + 1);
    put(field::pixdim, float(axis < 3 ? geometry.spacing[axis] : 1), axis + 1);
  }
  for (int row = 0; row < 3; ++row) {
    for (int axis = 0; axis < 3; ++axis)
      put(field::srow, float(axes[axis][row] * geometry.spacing[axis]), 4 * row + axis);
    put(field::srow, float(origin[row]), 4 * row + 3);
    put(field::qoffset, float(origin[row]), row);
  }
  const double handedness = dot(cross(axes[0], axes[1]), axes[2]) < 0 ? -1 : 1;
  const Vector rotation = quaternion({axes[0], axes[1], scaled(axes[2], handedness)});
  for (int part = 0; part < 3; ++part) put(field::quatern, float(rotation[part]), part);
  put(field::pixdim, float(handedness));
  put(field::sizeof_hdr, header_size);
  put(field::dim, std::int16_t(3));
  put(field::datatype, std::int16_t(2));
  put(field::bitpix, std::int16_t(8));
  put(field::vox_offset, float(nifti_header_bytes));
  put(field::scl_slope, 1.F);
  put(field::xyzt_units, std::int8_t(2));
  put(field::qform_code, std::int16_t(is_tilted(geometry) ? 0 : 1));
  put(field::sform_code, std::int16_t(1));
  return bytes.replace(field::magic, single_file.size(), single_file);
}

}  // namespace gynrisk::radiomics
