#pragma once

#include <vector>

#include "radiomics/imaging/run_code.hpp"

namespace gynrisk::radiomics {

/// Voxels that touch one another by a face, an edge or a corner.
struct Piece {
  /// In the order of storage.
  std::vector<Stretch> stretches;
  std::size_t voxels = 0;
};

/// A region's separate pieces, the largest first.
std::vector<Piece> pieces(const Region& region);

}  // namespace gynrisk::radiomics
