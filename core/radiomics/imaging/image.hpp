#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "radiomics/imaging/geometry.hpp"

namespace gynrisk::radiomics {

/// Intensities on a checked geometry, which for CT are Hounsfield units. It is filled a slice at a
/// time, in any order. Within a slice the column changes fastest. A voxel without a value, such as
/// the padding outside a scanner's field of view, is NaN.
///
/// A slice whose values all fit 16 bits exactly, as CT's do, is held so: 512 x 512 x 300 takes
/// 157 MB, and twice that otherwise.
class Image {
 public:
  explicit Image(const Geometry& geometry);

  [[nodiscard]] const Geometry& geometry() const { return geometry_; }

  /// Throws Error `no_such_slice` or `wrong_slice_size`.
  void store(int number, std::span<const float> values);

  /// A copy, which is empty if the slice was never stored. Throws Error `no_such_slice`.
  [[nodiscard]] std::vector<float> slice(int number) const;

  /// Copies the voxels of a row from `first` on, which must all be within the image.
  /// Throws Error `missing_slices` if their slice was never stored.
  void read(const Index& first, std::span<float> values) const;
  [[nodiscard]] float at(const Index& voxel) const;

  /// Whether any voxel of a slice is NaN.
  [[nodiscard]] bool has_gaps(int number) const { return slices_[number].has_gaps; }

  /// Sixteen hexadecimal digits that depend on the size and the values alone, and so tell scans
  /// apart without naming a patient. Saved regions hold it: it must never change.
  [[nodiscard]] std::string fingerprint() const;

 private:
  struct Slice {
    std::variant<std::vector<std::int16_t>, std::vector<float>> values;
    bool has_gaps = false;
  };

  Geometry geometry_;
  std::vector<Slice> slices_;
};

}  // namespace gynrisk::radiomics
