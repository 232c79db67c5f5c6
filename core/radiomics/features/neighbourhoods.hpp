#pragma once

#include <vector>

#include "radiomics/features/grey_levels.hpp"
#include "radiomics/features/size_matrix.hpp"

namespace gynrisk::radiomics {

/// The neighbourhood grey tone difference matrix (NGTDM), over the voxels that have at least one
/// neighbour in the region.
struct ToneMatrix {
  struct Row {
    double voxels = 0;
    /// IBSI's s: the sum of |level - mean level of the neighbours|.
    double difference = 0;
  };
  /// By level.
  std::vector<Row> rows;

  ToneMatrix& operator+=(const ToneMatrix& other);
};

/// IBSI's five features. Where there is no difference or only one level to divide by, they are
/// undefined; IBSI would write 0, or a million for coarseness.
struct ToneFeatures {
  Value coarseness;
  Value contrast;
  Value busyness;
  Value complexity;
  Value strength;
};

/// Undefined when no voxel has a neighbour.
Maybe<ToneFeatures> describe(const ToneMatrix& matrix);

/// The two families that compare each voxel with the 8 or 26 around it.
struct Neighbourhoods {
  ToneMatrix tones;
  /// The neighbouring grey level dependence matrix (NGLDM) with alpha 0: a voxel's size is 1 plus
  /// the number of its neighbours of the same level.
  SizeMatrix dependences;
};

Neighbourhoods neighbourhoods(const GreyLevels& grid);

}  // namespace gynrisk::radiomics
