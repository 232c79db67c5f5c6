#pragma once

#include <cstdint>
#include <vector>

#include "radiomics/features/feature.hpp"
#include "radiomics/features/grey_levels.hpp"

namespace gynrisk::radiomics {

/// The grey level co-occurrence matrix (GLCM): how often two levels lie a given offset apart.
class CooccurrenceMatrix {
 public:
  CooccurrenceMatrix() = default;
  /// The offset must be within the grid's margin.
  CooccurrenceMatrix(const GreyLevels& grid, int offset);

  /// Merges a matrix of the same region.
  CooccurrenceMatrix& operator+=(const CooccurrenceMatrix& other);

  [[nodiscard]] int levels() const { return levels_; }

  /// Symmetric: each pair counts once in either order.
  [[nodiscard]] std::uint32_t count(int i, int j) const {
    return pairs_[i * (levels_ + 1) + j] + pairs_[j * (levels_ + 1) + i];
  }

 private:
  int levels_ = 0;
  /// Column 0 takes the pairs that leave the region, which spares the counting loop a branch.
  std::vector<std::uint32_t> pairs_;
};

/// IBSI's 25 features of the matrix as probabilities p(i, j), of their margin, and of the
/// distributions of |i - j| and i + j. Entropies are in bits.
struct CooccurrenceFeatures {
  Value joint_maximum;
  Value joint_average;
  Value joint_variance;
  Value joint_entropy;
  Value difference_average;
  Value difference_variance;
  Value difference_entropy;
  Value sum_average;
  Value sum_variance;
  Value sum_entropy;
  Value angular_second_moment;
  Value contrast;
  Value dissimilarity;
  Value inverse_difference;
  Value normalised_inverse_difference;
  Value inverse_difference_moment;
  Value normalised_inverse_difference_moment;
  Value inverse_variance;
  /// Undefined when the pairs have only one level, as is the first information correlation.
  Value correlation;
  Value autocorrelation;
  Value cluster_tendency;
  Value cluster_shade;
  Value cluster_prominence;
  Value information_correlation_1;
  Value information_correlation_2;

  /// Not IBSI's, but as ITK's texture filters document it: (autocorrelation - m^2) / s^2, where m
  /// and s are the mean and SD of the matrix's row sums. Undefined when those are all equal.
  Value haralick_correlation;
};

/// Undefined when there are no pairs.
Maybe<CooccurrenceFeatures> describe(const CooccurrenceMatrix& matrix);

}  // namespace gynrisk::radiomics
