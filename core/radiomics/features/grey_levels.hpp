#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "radiomics/features/discretisation.hpp"
#include "radiomics/features/patch.hpp"

namespace gynrisk::radiomics {

using Level = std::uint16_t;

/// Consecutive voxels of one row, from `begin` up to but not including `end`.
struct Segment {
  int begin;
  int end;
};

/// What every texture matrix is counted from: a discretised slice or volume, with level 0 outside
/// the region and in a margin around it. A neighbour is thus always one fixed offset away, and
/// needs no test against the edges.
struct GreyLevels {
  /// `levels` ends in this many spare voxels, so that it can be read a SIMD register at a time.
  static constexpr int lanes = 8;

  std::vector<Level> levels;
  /// The highest level of the whole region, IBSI's Ng.
  int count;
  /// The offsets of the next column and row and, in a volume, of the next slice.
  std::vector<int> strides;
  /// No line through the region has more voxels.
  int longest_side;
  /// The voxels that have a level, and how many they are.
  std::vector<Segment> segments;
  int voxels;
  /// The region before re-segmentation, from whose edge distances are measured.
  std::vector<Segment> outline;

  /// The offsets of half of a voxel's neighbours, all above 0: 4 in a slice, 13 in a volume.
  [[nodiscard]] std::vector<int> directions() const;
  /// The offsets of all 8 or 26.
  [[nodiscard]] std::vector<int> neighbours() const;
};

/// Consecutive voxels, side by side. A comparison gives -1 in the lanes where it holds.
using Lanes [[gnu::vector_size(GreyLevels::lanes * sizeof(Level))]] = std::int16_t;

inline Lanes load(const Level& first) {
  Lanes lanes;
  std::memcpy(&lanes, &first, sizeof lanes);
  return lanes;
}

/// For each v below `count`, adds 1 to cell (rows[v], columns[v]) of a matrix with rows of
/// `width`.
inline void count_pairs(std::uint32_t* matrix, int width, const Level* rows, const Level* columns,
                        int count) {
  using Cells [[gnu::vector_size(GreyLevels::lanes * sizeof(int))]] = int;
  int v = 0;
  for (; v + GreyLevels::lanes <= count; v += GreyLevels::lanes) {
    const Cells cells = __builtin_convertvector(load(rows[v]), Cells) * width +
                        __builtin_convertvector(load(columns[v]), Cells);
    for (int lane = 0; lane < GreyLevels::lanes; ++lane) ++matrix[cells[lane]];
  }
  for (; v < count; ++v) ++matrix[rows[v] * width + columns[v]];
}

/// One slice of a patch, in which neighbours may be sought up to `reach` pixels away.
GreyLevels slice_levels(const Patch& patch, const Bins& bins, int slice, int reach = 1);

GreyLevels volume_levels(const Patch& patch, const Bins& bins);

}  // namespace gynrisk::radiomics
