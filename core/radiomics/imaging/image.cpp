#include "radiomics/imaging/image.hpp"

#include <cmath>
#include <utility>

namespace gynrisk::radiomics {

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
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto value = int(std::abs(values[i]) <= INT16_MAX ? values[i] : 0);
    whole[i] = std::int16_t(value);
    changed |= unsigned(float(value) != values[i]);
  }
  if (changed == 0) {
    slices_[number] = std::move(whole);
  } else {
    slices_[number] = std::vector(values.begin(), values.end());
  }
}

std::vector<float> Image::slice(int number) const {
  check_slice_number(geometry_, number);
  return std::visit([](const auto& held) { return std::vector<float>(held.begin(), held.end()); },
                    slices_[number]);
}

}  // namespace gynrisk::radiomics
