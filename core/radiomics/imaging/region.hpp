#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "radiomics/imaging/geometry.hpp"

namespace gynrisk::radiomics {

/// A lesion on its image's own grid: 0 outside, 1 inside. It costs only the slices that are drawn
/// on. Within a slice the column changes fastest.
class Region {
 public:
  explicit Region(const Geometry& geometry);

  [[nodiscard]] const Geometry& geometry() const { return geometry_; }

  /// Empty, and so all outside, until it has been written to. Both throw Error `no_such_slice`.
  [[nodiscard]] std::span<const std::uint8_t> slice(int number) const;
  /// The slice for writing.
  std::span<std::uint8_t> edit(int number);

 private:
  Geometry geometry_;
  std::vector<std::vector<std::uint8_t>> slices_;
};

/// The voxels from `low` to `high`, both included.
struct Box {
  Index low;
  Index high;

  bool operator==(const Box&) const = default;
};

/// A box with a margin on every side, as far as a grid of that size allows.
Box widened(const Box& box, const Index& margin, const Index& size);

std::size_t voxel_count(const Region& region);
std::size_t voxel_count(const Region& region, int slice);

/// Empty where nothing is drawn.
std::optional<Box> bounding_box(const Region& region);
std::optional<Box> bounding_box(const Region& region, int slice);

/// Dice's overlap, 2 |A and B| / (|A| + |B|). Empty when both regions are.
/// Throws Error `different_grids`.
std::optional<double> dice(const Region& first, const Region& second);

/// Throws Error `different_grids` unless the two are the same.
void check_same_grid(const Geometry& first, const Geometry& second);

/// Throws Error `empty_region` for no voxels and `single_voxel_region` for one. `when` ends the
/// message's first clause, as in " after resampling".
void check_measurable(std::size_t voxels, const char* when = "");

}  // namespace gynrisk::radiomics
