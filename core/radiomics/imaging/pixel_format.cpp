#include "radiomics/imaging/pixel_format.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <span>

#include "error.hpp"

namespace gynrisk::radiomics {
namespace {

void require_places(std::size_t places, const PixelFormat& format, std::size_t count) {
  if (count > 0 && format.first + std::uint64_t(count - 1) * format.step < places) return;
  throw Error("wrong_slice_size", "A slice has fewer values than pixels.");
}

template <class Stored>
std::vector<Stored> stored_values(std::string_view bytes, const PixelFormat& format,
                                  std::size_t count) {
  require_places(bytes.size() / sizeof(Stored), format, count);
  std::vector<Stored> values((count - 1) * format.step + 1);
  std::memcpy(values.data(), &bytes[format.first * sizeof(Stored)], values.size() * sizeof(Stored));
  if (format.step > 1) {
    for (std::size_t i = 0; i < count; ++i) values[i] = values[i * format.step];
    values.resize(count);
  }
  if (format.big_endian) {
    for (Stored& value : values) std::ranges::reverse(std::as_writable_bytes(std::span(&value, 1)));
  }
  if constexpr (std::integral<Stored>) {
    const int unused = int(sizeof(Stored) * CHAR_BIT) - format.bits;
    if (format.bits > 0 && unused > 0) {
      for (Stored& value : values) value = Stored(Stored(value << unused) >> unused);
    }
  }
  return values;
}

template <class Stored>
std::vector<float> decode(std::string_view bytes, const PixelFormat& format, std::size_t count) {
  const std::vector<Stored> stored = stored_values<Stored>(bytes, format, count);
  std::vector<float> values(count);
  for (std::size_t i = 0; i < count; ++i)
    values[i] = float(format.slope * double(stored[i]) + format.intercept);
  if (format.padding) {
    const auto [low, high] = std::ranges::minmax(*format.padding);
    for (std::size_t i = 0; i < count; ++i) {
      if (double(stored[i]) >= low && double(stored[i]) <= high) values[i] = NAN;
    }
  }
  return values;
}

/// The first pixel is the lowest bit of its byte.
std::vector<float> decode_bits(std::string_view bytes, const PixelFormat& format,
                               std::size_t count) {
  require_places(bytes.size() * CHAR_BIT, format, count);
  std::vector<float> values(count);
  for (std::size_t i = 0, bit = format.first; i < count; ++i, bit += format.step)
    values[i] = float(std::uint8_t(bytes[bit / CHAR_BIT]) >> bit % CHAR_BIT & 1);
  return values;
}

}  // namespace

std::vector<float> decode_pixels(std::string_view bytes, const PixelFormat& format,
                                 std::size_t count) {
  // In the order of PixelType.
  constexpr std::array decoders{
      decode<float>,        decode<double>,        decode<std::int8_t>,  decode<std::uint8_t>,
      decode<std::int16_t>, decode<std::uint16_t>, decode<std::int32_t>, decode<std::uint32_t>,
      decode<std::int64_t>, decode<std::uint64_t>, decode_bits};
  return decoders[std::size_t(format.type)](bytes, format, count);
}

}  // namespace gynrisk::radiomics
