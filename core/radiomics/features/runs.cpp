#include "radiomics/features/runs.hpp"

#include <cstdlib>

namespace gynrisk::radiomics {

// Following each run to its end would mispredict a branch for most voxels. Instead each voxel
// takes its rank in its run from the voxel before. The voxels of rank j are as many as the runs of
// j or more, and the runs of exactly j are a difference of two such counts.
SizeMatrix run_lengths(const GreyLevels& grid, int offset) {
  const int back = std::abs(offset);
  const int row = grid.count + 1;
  std::vector<std::uint16_t> ranks(grid.levels.size());
  std::vector<std::uint32_t> at_least(std::size_t(grid.longest_side + 2) * row);
  const Level* const levels = grid.levels.data();
  std::uint16_t* const rank = ranks.data();
  for (const auto [begin, end] : grid.segments) {
    // Apart from the counting, this loop vectorises for all but the shortest offsets.
    for (int v = begin; v < end; ++v)
      rank[v] = std::uint16_t(1 + (rank[v - back] & -int(levels[v - back] == levels[v])));
    count_pairs(at_least.data(), row, rank + begin, levels + begin, end - begin);
  }

  SizeMatrix matrix(grid.count, grid.voxels);
  for (int level = 1; level <= grid.count; ++level) {
    for (int length = 1; at_least[length * row + level] != 0; ++length) {
      matrix.add(level, length,
                 at_least[length * row + level] - at_least[(length + 1) * row + level]);
    }
  }
  return matrix;
}

}  // namespace gynrisk::radiomics
