#include "radiomics/features/convex_hull.hpp"

#include <algorithm>
#include <cmath>

#include "radiomics/imaging/diameter.hpp"

// Coordinates are whole numbers below 2^14, whose triple products doubles hold exactly.
namespace gynrisk::radiomics {
namespace {

struct Face {
  /// Anticlockwise from outside.
  std::array<int, 3> corners;
  Vector normal;
  double offset;
  /// The points beyond it that no other face has taken.
  std::vector<int> beyond;

  [[nodiscard]] double height_of(const Vector& point) const { return dot(normal, point) - offset; }
};

/// The centres of the six faces of each voxel that can be on the hull.
std::vector<Vector> candidates(const Patch& patch) {
  const std::size_t pixels = std::size_t(patch.size[0]) * patch.size[1];
  std::vector<Vector> points;
  for (int z = 0; z < patch.size[2]; ++z) {
    for (const auto [x, y] :
         hull_corners(std::span(patch.inside).subspan(z * pixels, pixels), patch.size[0])) {
      for (int side = 0; side < 6; ++side)
        points.emplace_back(Vector{2.0 * x, 2.0 * y, 2.0 * z})[side % 3] += side < 3 ? 1 : -1;
    }
  }
  return points;
}

class Quickhull {
 public:
  explicit Quickhull(const std::vector<Vector>& points) : points_(points) {
    // The first four points are a tetrahedron within the first voxel.
    std::vector<int> others;
    for (int point = 4; point < std::ssize(points); ++point) others.push_back(point);
    add_face(0, 1, 2);
    add_cone({{1, 0}, {2, 1}, {0, 2}}, 3);
    share_out(others, 0);
    const auto has_work = [](const Face& face) { return !face.beyond.empty(); };
    for (auto face = std::ranges::find_if(faces, has_work); face != faces.end();
         face = std::ranges::find_if(faces, has_work)) {
      add_point(std::ranges::max(face->beyond, {},
                                 [&](int point) { return face->height_of(points_[point]); }));
    }
  }

  std::vector<Face> faces;

 private:
  using Edges = std::vector<std::pair<int, int>>;

  void add_face(int a, int b, int c) {
    const Vector normal =
        cross(difference(points_[b], points_[a]), difference(points_[c], points_[a]));
    faces.push_back({{a, b, c}, normal, dot(normal, points_[a])});
  }

  void add_cone(const Edges& horizon, int apex) {
    for (const auto& [from, to] : horizon) add_face(from, to, apex);
  }

  void share_out(std::span<const int> points, std::size_t first_face) {
    for (const int point : points) {
      const auto face =
          std::find_if(faces.begin() + std::ptrdiff_t(first_face), faces.end(),
                       [&](const Face& one) { return one.height_of(points_[point]) > 0; });
      if (face != faces.end()) face->beyond.push_back(point);
    }
  }

  void add_point(int apex) {
    const auto seen = std::ranges::partition(
        faces, [&](const Face& face) { return face.height_of(points_[apex]) <= 0; });
    Edges horizon;
    std::vector<int> freed;
    for (const Face& face : seen) {
      freed.insert(freed.end(), face.beyond.begin(), face.beyond.end());
      for (int k = 0; k < 3; ++k) {
        const int from = face.corners[k];
        const int to = face.corners[(k + 1) % 3];
        // An edge between two faces that the apex sees comes once in each direction.
        if (std::erase(horizon, std::pair(to, from)) == 0) horizon.emplace_back(from, to);
      }
    }
    faces.erase(seen.begin(), seen.end());
    const std::size_t first_new = faces.size();
    add_cone(horizon, apex);
    share_out(freed, first_new);
  }

  const std::vector<Vector>& points_;
};

}  // namespace

ConvexHull convex_hull(const Patch& patch) {
  const std::vector<Vector> points = candidates(patch);
  const auto [a, b, c] = scaled(patch.spacing, 0.5);
  ConvexHull hull{};
  std::vector<int> corners;
  for (const Face& face : Quickhull(points).faces) {
    hull.solid.volume += face.offset;
    hull.solid.area +=
        distance({face.normal[0] * b * c, face.normal[1] * a * c, face.normal[2] * a * b}, {}) / 2;
    corners.insert(corners.end(), face.corners.begin(), face.corners.end());
  }
  hull.solid.volume *= a * b * c / 6;

  std::ranges::sort(corners);
  corners.erase(std::ranges::unique(corners).begin(), corners.end());
  double longest = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vector& from = points[corners[i]];
    for (const int corner : std::span(corners).first(i)) {
      const double x = (points[corner][0] - from[0]) * a;
      const double y = (points[corner][1] - from[1]) * b;
      const double z = (points[corner][2] - from[2]) * c;
      longest = std::max(longest, x * x + y * y + z * z);
    }
  }
  hull.diameter = std::sqrt(longest);
  return hull;
}

}  // namespace gynrisk::radiomics
