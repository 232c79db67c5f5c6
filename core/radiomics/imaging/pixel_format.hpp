#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace gynrisk::radiomics {

enum class PixelType {
  float32,
  float64,
  int8,
  uint8,
  int16,
  uint16,
  int32,
  uint32,
  int64,
  uint64,
  bit
};

/// How a file stores its values, whether it is DICOM, NIfTI or NRRD.
struct PixelFormat {
  PixelType type = PixelType::float32;
  bool big_endian = false;
  /// How many low bits of a whole number hold its value; 0 for all of them.
  int bits = 0;
  /// Value i is stored at place `first + i * step`, as when layers are interleaved.
  std::size_t first = 0;
  std::size_t step = 1;
  double slope = 1;
  double intercept = 0;
  /// The stored values from one to the other, in either order, mark pixels outside the image.
  std::optional<std::array<double, 2>> padding;
};

/// `count` values as slope x stored + intercept, and NaN for padding.
/// Throws Error `wrong_slice_size` if the bytes are too few.
std::vector<float> decode_pixels(std::string_view bytes, const PixelFormat& format,
                                 std::size_t count);

}  // namespace gynrisk::radiomics
