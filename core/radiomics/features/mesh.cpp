#include "radiomics/features/mesh.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>

// A marching cube has a voxel's centre at each corner. Bit a of a corner's number is its coordinate
// along axis a, and bit c of a pattern says whether corner c is inside. The mesh is never built:
// the cubes are counted by pattern, and each pattern's triangles are worked out from its corners.
namespace gynrisk::radiomics {
namespace {

using Loop = std::vector<Vector>;
using Triangle = std::array<Vector, 3>;
using Triangles = std::vector<Triangle>;

Vector midpoint(int a, int b) {
  Vector point;
  for (int axis = 0; axis < 3; ++axis) point[axis] = ((a >> axis & 1) + (b >> axis & 1)) / 2.0;
  return point;
}

/// The closed lines along which the surface meets a cube's faces, all turning the same way.
std::vector<Loop> loops_of(int pattern) {
  const auto inside = [&](int corner) { return (pattern >> corner & 1) != 0; };
  std::map<Vector, Vector> next;
  for (int face = 0; face < 6; ++face) {
    const int base = face % 2 << face / 2;
    const int u = 1 << (face / 2 + 1) % 3;
    const int v = 1 << (face / 2 + 2) % 3;
    std::array ring{base, base | u, base | u | v, base | v};
    if (face % 2 == 0) std::ranges::reverse(ring);
    // Each stretch of corners inside is cut off by a line of its own.
    for (int first = 0; first < 4; ++first) {
      if (!inside(ring[first]) || inside(ring[(first + 3) % 4])) continue;
      int last = first;
      while (inside(ring[(last + 1) % 4])) ++last;
      next[midpoint(ring[(first + 3) % 4], ring[first])] =
          midpoint(ring[last % 4], ring[(last + 1) % 4]);
    }
  }
  std::vector<Loop> loops;
  while (!next.empty()) {
    Loop& loop = loops.emplace_back();
    for (auto step = next.extract(next.begin()); step; step = next.extract(step.mapped()))
      loop.push_back(step.key());
  }
  return loops;
}

/// Its length is the triangle's area.
Vector normal_of(const Triangle& triangle) {
  return scaled(cross(difference(triangle[1], triangle[0]), difference(triangle[2], triangle[0])),
                0.5);
}

bool share_a_face(const Vector& a, const Vector& b) {
  return (a[0] == b[0] && a[0] != 0.5) || (a[1] == b[1] && a[1] != 0.5) ||
         (a[2] == b[2] && a[2] != 0.5);
}

/// Every way to cut the part of a loop from `first` to `last` into triangles, through the cube.
std::vector<Triangles> triangulations(const Loop& loop, std::size_t first, std::size_t last) {
  if (last == first + 1) return {{}};
  std::vector<Triangles> all;
  if (last - first + 1 < loop.size() && share_a_face(loop[first], loop[last])) return all;
  for (std::size_t apex = first + 1; apex < last; ++apex) {
    const auto afters = triangulations(loop, apex, last);
    for (const Triangles& before : triangulations(loop, first, apex)) {
      for (const Triangles& after : afters) {
        Triangles& whole = all.emplace_back(before);
        whole.insert(whole.end(), after.begin(), after.end());
        whole.push_back({loop[first], loop[apex], loop[last]});
      }
    }
  }
  return all;
}

double area_of(const Triangles& triangles) {
  double area = 0;
  for (const Triangle& triangle : triangles) area += distance(normal_of(triangle), {});
  return area;
}

struct Facet {
  Vector normal;
  /// Of its centre, along the third axis.
  double height;
};

/// A loop that is not flat can be cut in several ways. The one with the largest area is the usual
/// table's for three corners of a face. Equal ones are mirror images, and count in equal shares.
std::vector<Facet> facets_of(int pattern) {
  std::vector<Facet> facets;
  for (const Loop& loop : loops_of(pattern)) {
    auto ways = triangulations(loop, 0, loop.size() - 1);
    const double largest = area_of(std::ranges::max(ways, {}, area_of));
    std::erase_if(ways, [&](const Triangles& way) { return area_of(way) < largest - 1e-9; });
    for (const Triangles& way : ways) {
      for (const Triangle& t : way)
        facets.push_back(
            {scaled(normal_of(t), 1 / double(ways.size())), (t[0][2] + t[1][2] + t[2][2]) / 3});
    }
  }
  return facets;
}

struct Cubes {
  double count = 0;
  /// The sum of their slice numbers.
  double heights = 0;
};

std::array<Cubes, 256> count_cubes(const Patch& patch) {
  const auto [width, height, depth] = patch.size;
  const std::vector<std::uint8_t> outside(width);
  const auto row = [&](int y, int z) {
    const bool exists = y >= 0 && y < height && z >= 0 && z < depth;
    return exists ? &patch.inside[std::size_t(z * height + y) * width] : outside.data();
  };
  std::array<Cubes, 256> cubes{};
  // The four corners that a cube has at each column, with an empty column at either end.
  std::vector<std::uint8_t> sides(width + 2);
  for (int z = -1; z < depth; ++z) {
    for (int y = -1; y < height; ++y) {
      const std::array rows{row(y, z), row(y + 1, z), row(y, z + 1), row(y + 1, z + 1)};
      for (int x = 0; x < width; ++x)
        sides[x + 1] =
            std::uint8_t(rows[0][x] | rows[1][x] << 2 | rows[2][x] << 4 | rows[3][x] << 6);
      for (int x = 0, alike = 1; x <= width; x += alike) {
        // Most cubes are like their neighbours, and are counted eight at a time.
        alike = x + 8 <= width && std::memcmp(&sides[x], &sides[x + 1], 8) == 0 ? 8 : 1;
        Cubes& same = cubes[sides[x] | sides[x + 1] << 1];
        same.count += alike;
        same.heights += alike * z;
      }
    }
  }
  return cubes;
}

}  // namespace

// By the divergence theorem, the volume is the sum of each facet's height times its area from
// above.
Solid mesh_solid(const Patch& patch) {
  const auto [a, b, c] = patch.spacing;
  const auto cubes = count_cubes(patch);
  double voxels = 0;
  double area = 0;
  for (int pattern = 0; pattern < std::ssize(cubes); ++pattern) {
    const auto [count, heights] = cubes[pattern];
    if (count == 0) continue;
    for (const auto& [normal, height] : facets_of(pattern)) {
      voxels += normal[2] * (heights + count * height);
      area += count * distance({normal[0] * b * c, normal[1] * a * c, normal[2] * a * b}, {});
    }
  }
  return {std::abs(voxels) * a * b * c, area};
}

}  // namespace gynrisk::radiomics
