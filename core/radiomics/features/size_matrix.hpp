#pragma once

#include <cstdint>
#include <vector>

#include "radiomics/features/feature.hpp"

namespace gynrisk::radiomics {

/// Counts by grey level i and a size j from 1. Four families are such a matrix, and share their
/// formulas: j is a run's length, a zone's size, a zone's distance from the edge, or the number of
/// a voxel's like neighbours. Only the sizes that occur take memory.
class SizeMatrix {
 public:
  struct Column {
    int size;
    /// By level.
    std::vector<std::uint32_t> counts;
  };

  SizeMatrix() = default;
  /// Empty, for levels up to `levels` and a region of that many voxels.
  SizeMatrix(int levels, int voxels) : levels_(levels), voxels_(voxels) {}

  void add(int level, int size, std::uint32_t count = 1);

  /// Merges a matrix of the same region. The voxels add up too, as IBSI's run percentage requires.
  SizeMatrix& operator+=(const SizeMatrix& other);

  [[nodiscard]] int levels() const { return levels_; }
  [[nodiscard]] double voxels() const { return voxels_; }
  /// In rising size.
  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }

 private:
  std::vector<std::uint32_t>& column(int size);

  int levels_ = 0;
  double voxels_ = 0;
  std::vector<Column> columns_;
};

/// IBSI's features of such a matrix. An emphasis is the mean, over everything counted, of j^-2
/// (small), j^2 (large), i^-2 (low), i^2 (high) or a product of two of them.
struct SizeFeatures {
  Value small_emphasis;
  Value large_emphasis;
  Value low_level_emphasis;
  Value high_level_emphasis;
  Value small_low_level_emphasis;
  Value small_high_level_emphasis;
  Value large_low_level_emphasis;
  Value large_high_level_emphasis;
  /// The sum of the squared row or column totals, over the total; normalised, over its square.
  Value level_non_uniformity;
  Value normalised_level_non_uniformity;
  Value size_non_uniformity;
  Value normalised_size_non_uniformity;
  /// The total over the number of voxels: a fraction, in spite of its name.
  Value percentage;
  Value level_variance;
  Value size_variance;
  Value entropy;
  Value energy;
};

/// Undefined when nothing was counted.
Maybe<SizeFeatures> describe(const SizeMatrix& matrix);

}  // namespace gynrisk::radiomics
