#include "radiomics/features/zones.hpp"

#include <algorithm>
#include <ranges>

namespace gynrisk::radiomics {
namespace {

/// The city-block distance from each voxel to the outside. A sweep each way is exact, since the
/// steps of a shortest path can be taken in any order.
std::vector<std::uint16_t> edge_distances(const GreyLevels& grid) {
  std::vector<std::uint16_t> distances(grid.levels.size());
  const auto by_way_of = [&](int v, int side) {
    int nearest = max_side;
    for (const int stride : grid.strides)
      nearest = std::min<int>(nearest, distances[v + side * stride]);
    return std::uint16_t(nearest + 1);
  };
  for (const auto [begin, end] : grid.outline) {
    for (int v = begin; v < end; ++v) distances[v] = by_way_of(v, -1);
  }
  for (const auto [begin, end] : std::views::reverse(grid.outline)) {
    for (int v = end - 1; v >= begin; --v) {
      distances[v] = std::min(distances[v], by_way_of(v, 1));
    }
  }
  return distances;
}

/// Moves the zone around a voxel out of `unvisited`, and returns its voxels at the start of `room`.
std::span<const int> flood(int start, std::span<Level> unvisited, std::span<const int> neighbours,
                           std::span<int> room) {
  const Level level = unvisited[start];
  unvisited[start] = 0;
  room[0] = start;
  std::size_t size = 1;
  for (std::size_t next = 0; next < size; ++next) {
    const int v = room[next];
    for (const int offset : neighbours) {
      if (unvisited[v + offset] != level) continue;
      unvisited[v + offset] = 0;
      room[size++] = v + offset;
    }
  }
  return room.first(size);
}

}  // namespace

Zones zones(const GreyLevels& grid) {
  const std::vector<std::uint16_t> distances = edge_distances(grid);
  const std::vector<int> neighbours = grid.neighbours();
  std::vector<Level> unvisited = grid.levels;
  std::vector<int> room(grid.voxels);
  Zones result{{grid.count, grid.voxels}, {grid.count, grid.voxels}};
  for (const auto [begin, end] : grid.segments) {
    for (int v = begin; v < end; ++v) {
      if (unvisited[v] == 0) continue;
      const std::span<const int> zone = flood(v, unvisited, neighbours, room);
      std::uint16_t distance = distances[v];
      for (const int member : zone) distance = std::min(distance, distances[member]);
      result.sizes.add(grid.levels[v], int(zone.size()));
      result.distances.add(grid.levels[v], distance);
    }
  }
  return result;
}

}  // namespace gynrisk::radiomics
