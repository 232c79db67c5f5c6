#include "radiomics/imaging/drawing.hpp"

#include <algorithm>
#include <cmath>

#include "error.hpp"

namespace gynrisk::radiomics {
namespace {

void check_points(std::span<const Point> points) {
  if (points.size() > max_points) {
    throw Error("invalid_drawing",
                "A drawing may have at most " + std::to_string(max_points) + " points.");
  }
  for (const auto [x, y] : points) {
    if (std::abs(x) <= 1e6 && std::abs(y) <= 1e6) continue;
    throw Error("invalid_drawing", "A point is not within a million pixels of the image.");
  }
}

/// The first of `count` pixels whose centre is at or after a place; `count` if there is none.
int first_from(double place, int count) {
  return int(std::clamp(std::ceil(place), 0.0, double(count)));
}

/// From a point to the line that runs between the origin and `end`.
double squared_distance(Point point, Point end) {
  const double squared_length = end.x * end.x + end.y * end.y;
  const double along = point.x * end.x + point.y * end.y;
  const double share = squared_length > 0 ? std::clamp(along / squared_length, 0.0, 1.0) : 0;
  const Point away{point.x - share * end.x, point.y - share * end.y};
  return away.x * away.x + away.y * away.y;
}

}  // namespace

void fill_polygon(Region& region, int slice, std::span<const Point> corners, Ink ink) {
  check_points(corners);
  const auto pixels = region.edit(slice);
  const auto [width, height, depth] = region.geometry().size;
  std::vector<double> crossings;
  for (int y = 0; y < height; ++y) {
    crossings.clear();
    for (std::size_t i = 0; i < corners.size(); ++i) {
      Point a = corners[i];
      Point b = corners[(i + 1) % corners.size()];
      if (a.y > b.y) std::swap(a, b);
      if (a.y <= y && y < b.y) crossings.push_back(a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y));
    }
    std::ranges::sort(crossings);
    for (std::size_t i = 0; i < crossings.size(); i += 2) {
      const int end = first_from(crossings[i + 1], width);
      for (int x = first_from(crossings[i], width); x < end; ++x) {
        pixels[y * width + x] = ink == Ink::draw;
      }
    }
  }
}

void stroke(Region& region, int slice, std::span<const Point> path, double radius, Ink ink) {
  check_points(path);
  if (!(radius > 0 && radius <= 1000)) {
    throw Error("invalid_drawing", "The brush's radius must be above 0 and at most 1000 mm.");
  }
  const auto pixels = region.edit(slice);
  const auto [width, height, depth] = region.geometry().size;
  const auto [across, down, through] = region.geometry().spacing;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const Point from = path[i == 0 ? 0 : i - 1];
    const Point to = path[i];
    const auto millimetres = [&](double x, double y) {
      return Point{(x - from.x) * across, (y - from.y) * down};
    };
    const int left = first_from(std::min(from.x, to.x) - radius / across - 1, width);
    const int right = first_from(std::max(from.x, to.x) + radius / across + 1, width);
    const int top = first_from(std::min(from.y, to.y) - radius / down - 1, height);
    const int bottom = first_from(std::max(from.y, to.y) + radius / down + 1, height);
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        if (squared_distance(millimetres(x, y), millimetres(to.x, to.y)) <= radius * radius) {
          pixels[y * width + x] = ink == Ink::draw;
        }
      }
    }
  }
}

}  // namespace gynrisk::radiomics
