#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "radiomics/imaging/region.hpp"

// A region as a small value, to be kept for undo, saved and passed between workers.
namespace gynrisk::radiomics {

/// Pixels of one slice that follow one another in storage and are all inside.
struct Stretch {
  std::uint32_t slice;
  std::uint32_t first;
  std::uint32_t length;

  bool operator==(const Stretch&) const = default;
};

/// In the order of storage.
std::vector<Stretch> encode(const Region& region);

/// Throws Error `invalid_region` for a stretch that leaves the grid.
Region decode(const Geometry& geometry, std::span<const Stretch> stretches);

}  // namespace gynrisk::radiomics
