#include "radiomics/imaging/run_code.hpp"

#include <algorithm>

#include "error.hpp"

namespace gynrisk::radiomics {

std::vector<Stretch> encode(const Region& region) {
  std::vector<Stretch> stretches;
  for (int slice = 0; slice < region.geometry().size[2]; ++slice) {
    const auto pixels = region.slice(slice);
    for (auto first = std::ranges::find(pixels, 1); first != pixels.end();) {
      const auto end = std::find(first, pixels.end(), 0);
      stretches.push_back({std::uint32_t(slice), std::uint32_t(first - pixels.begin()),
                           std::uint32_t(end - first)});
      first = std::find(end, pixels.end(), 1);
    }
  }
  return stretches;
}

Region decode(const Geometry& geometry, std::span<const Stretch> stretches) {
  Region region(geometry);
  for (const auto& [slice, first, length] : stretches) {
    if (slice >= std::uint32_t(geometry.size[2]) ||
        std::uint64_t(first) + length > geometry.pixels_per_slice()) {
      throw Error("invalid_region", "The region does not lie on this image.");
    }
    std::ranges::fill(region.edit(int(slice)).subspan(first, length), 1);
  }
  return region;
}

}  // namespace gynrisk::radiomics
