#include "radiomics/features/zones.hpp"

#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

namespace gynrisk::radiomics {
namespace {

/// The city-block distance from each voxel to the outside. A sweep each way is exact, since the
/// steps of a shortest path can be taken in any order.
std::vector<std::uint16_t> edge_distances(const GreyLevels& grid) {
  std::vector<std::uint16_t> distances(grid.levels.size());
  // Across the rows the voxels do not depend on one another, so that loop vectorises.
  const auto sweep = [&](const Segment& segment, int side) {
    const auto [begin, end] = segment;
    std::uint16_t* const all = distances.data();
    for (const int stride : std::span(grid.strides).subspan(1)) {
      for (int v = begin; v < end; ++v)
        all[v] = std::min(all[v], std::uint16_t(all[v + side * stride] + 1));
    }
    std::uint16_t last = 0;
    for (int left = end - begin, v = side < 0 ? begin : end - 1; left > 0; --left, v -= side)
      all[v] = last = std::min(all[v], std::uint16_t(last + 1));
  };
  for (const Segment& segment : grid.outline) {
    std::fill(&distances[segment.begin], &distances[segment.end], max_side);
    sweep(segment, -1);
  }
  for (const Segment& segment : std::views::reverse(grid.outline)) sweep(segment, 1);
  return distances;
}

/// Takes one zone after another out of a grid.
template <int Rows>
class Flood {
 public:
  explicit Flood(const GreyLevels& grid) : unvisited_(grid.levels), zone_(grid.voxels) {
    for (int row = 0; row < Rows; ++row) {
      const int start =
          (row % 3 - 1) * grid.strides[1] + (Rows > 3 ? (row / 3 - 1) * grid.strides[2] : 0) - 1;
      for (int column = 0; column < 3; ++column) neighbours_[column * Rows + row] = start + column;
    }
  }

  /// The zone around a voxel, good until the next call. Empty if it has been taken.
  std::span<const int> take(int start) {
    const auto level = std::int16_t(std::exchange(unvisited_[start], 0));
    if (level == 0) return {};
    zone_[0] = start;
    std::size_t size = 1;
    for (std::size_t next = 0; next < size; ++next) {
      const int v = zone_[next];
      // A bit for each neighbour of this level. Testing them one by one would mispredict often.
      Lanes alike{};
      for (int row = 0; row < Rows; ++row)
        alike |= (load(unvisited_[v + neighbours_[row]]) == level) & std::int16_t(1 << row);
      for (unsigned bits = alike[0] | alike[1] << Rows | alike[2] << 2 * Rows; bits != 0;
           bits &= bits - 1) {
        const int neighbour = v + neighbours_[std::countr_zero(bits)];
        unvisited_[neighbour] = 0;
        zone_[size++] = neighbour;
      }
    }
    return std::span(zone_).first(size);
  }

 private:
  std::vector<Level> unvisited_;
  std::vector<int> zone_;
  /// The offsets of the three columns in the 3 or 9 rows around a voxel.
  std::array<int, 3UZ * Rows> neighbours_{};
};

void for_each_zone(const GreyLevels& grid, auto visit) {
  const auto through = [&](auto flood) {
    for (const auto [begin, end] : grid.segments) {
      for (int v = begin; v < end; ++v) {
        if (const auto zone = flood.take(v); !zone.empty()) visit(grid.levels[v], zone);
      }
    }
  };
  grid.strides.size() == 2 ? through(Flood<3>(grid)) : through(Flood<9>(grid));
}

}  // namespace

SizeMatrix zone_sizes(const GreyLevels& grid) {
  SizeMatrix sizes(grid.count, grid.voxels);
  for_each_zone(
      grid, [&](Level level, std::span<const int> zone) { sizes.add(level, int(zone.size())); });
  return sizes;
}

Zones zones(const GreyLevels& grid) {
  const std::vector<std::uint16_t> distances = edge_distances(grid);
  Zones result{{grid.count, grid.voxels}, {grid.count, grid.voxels}};
  for_each_zone(grid, [&](Level level, std::span<const int> zone) {
    std::uint16_t distance = max_side;
    for (const int member : zone) distance = std::min(distance, distances[member]);
    result.sizes.add(level, int(zone.size()));
    result.distances.add(level, distance);
  });
  return result;
}

}  // namespace gynrisk::radiomics
