#include "radiomics/imaging/image.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "error.hpp"
#include "text/numbers.hpp"

namespace gynrisk::radiomics {
namespace {

/// Stands for NaN among 16-bit values.
constexpr std::int16_t no_value = INT16_MIN;

float widened(float value) { return value; }
float widened(std::int16_t value) { return value == no_value ? NAN : float(value); }

/// One step of the hash. It is one-to-one in either argument, so a single change always shows.
std::uint64_t mixed(std::uint64_t hash, std::uint64_t word) {
  return std::rotl((hash ^ word) * 0x9e3779b97f4a7c15, 29);
}

std::uint64_t mixed(std::uint64_t hash, std::span<const std::byte> bytes) {
  std::uint64_t word = 0;
  for (; bytes.size() >= sizeof word; bytes = bytes.subspan(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    hash = mixed(hash, word);
  }
  for (const std::byte rest : bytes) hash = mixed(hash, std::uint64_t(rest));
  return hash;
}

}  // namespace

Image::Image(const Geometry& geometry) : geometry_(geometry) {
  check(geometry);
  slices_.resize(geometry.size[2]);
}

void Image::store(int number, std::span<const float> values) {
  check_slice_number(geometry_, number);
  check_slice_size(geometry_, values.size());
  std::vector<std::int16_t> whole(values.size());
  // With no early exit, the loop vectorises.
  unsigned changed = 0;
  unsigned gaps = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto value = int(std::abs(values[i]) <= INT16_MAX ? values[i] : no_value);
    const auto is_gap = unsigned(std::isnan(values[i]));
    whole[i] = std::int16_t(value);
    gaps |= is_gap;
    changed |= (unsigned(float(value) != values[i]) | unsigned(value == no_value)) & ~is_gap;
  }
  if (changed == 0) {
    slices_[number] = {std::move(whole), gaps != 0};
    return;
  }
  std::vector exact(values.begin(), values.end());
  // NaN has many bit patterns, and the fingerprint must see only one.
  std::ranges::replace_if(exact, [](float value) { return std::isnan(value); }, NAN);
  slices_[number] = {std::move(exact), gaps != 0};
}

std::vector<float> Image::slice(int number) const {
  check_slice_number(geometry_, number);
  std::vector<float> values(
      std::visit([](const auto& held) { return held.size(); }, slices_[number].values));
  if (!values.empty()) read({0, 0, number}, values);
  return values;
}

void Image::read(const Index& first, std::span<float> values) const {
  const auto copy = [&](const auto& held) {
    if (held.empty()) {
      throw Error("missing_slices",
                  "Slice " + text::plain(first[2] + 1) + " of the image has not been read.");
    }
    const auto* from = &held[first[1] * geometry_.size[0] + first[0]];
    for (float& value : values) value = widened(*from++);
  };
  std::visit(copy, slices_[first[2]].values);
}

float Image::at(const Index& voxel) const {
  float value = 0;
  read(voxel, {&value, 1});
  return value;
}

std::string Image::fingerprint() const {
  std::uint64_t hash = 0;
  for (const int side : geometry_.size) hash = mixed(hash, std::uint64_t(side));
  for (const Slice& slice : slices_) {
    std::visit([&](const auto& held) { hash = mixed(hash, std::as_bytes(std::span(held))); },
               slice.values);
  }
  std::string digits;
  for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[hash >> shift & 15];
  return digits;
}

}  // namespace gynrisk::radiomics
