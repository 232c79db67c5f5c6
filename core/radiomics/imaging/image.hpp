#pragma once

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "radiomics/imaging/geometry.hpp"

namespace gynrisk::radiomics {

/// Intensities on a checked geometry, which for CT are Hounsfield units. It is filled a slice at a
/// time, in any order. Within a slice the column changes fastest.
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

 private:
  Geometry geometry_;
  std::vector<std::variant<std::vector<std::int16_t>, std::vector<float>>> slices_;
};

}  // namespace gynrisk::radiomics
