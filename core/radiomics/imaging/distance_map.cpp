#include "radiomics/imaging/distance_map.hpp"

#include <algorithm>
#include <cmath>

namespace gynrisk::radiomics {
namespace {

/// Larger than any squared distance, and small enough to add to without losing it.
constexpr double far = 1e14;

/// Replaces each f(i) of a line by the least f(j) + (spacing (i - j))^2, as the lower envelope of
/// those parabolas (Felzenszwalb and Huttenlocher).
void spread(double* line, int count, std::ptrdiff_t stride, double spacing) {
  struct Parabola {
    int centre;
    double height;
    /// Where it becomes the lowest.
    double start;
  };
  const double weight = spacing * spacing;
  std::vector<Parabola> envelope;
  for (int i = 0; i < count; ++i) {
    const double height = line[i * stride];
    if (height >= far) continue;
    double start = -far;
    for (; !envelope.empty(); envelope.pop_back()) {
      const Parabola& last = envelope.back();
      start = ((height - last.height) / weight / (i - last.centre) + i + last.centre) / 2;
      if (start > last.start) break;
    }
    envelope.push_back({i, height, envelope.empty() ? -far : start});
  }
  if (envelope.empty()) return;
  auto lowest = envelope.begin();
  for (int i = 0; i < count; ++i) {
    while (lowest + 1 != envelope.end() && lowest[1].start < i) ++lowest;
    line[i * stride] = lowest->height + weight * (i - lowest->centre) * (i - lowest->centre);
  }
}

}  // namespace

DistanceMap::DistanceMap(const Region& region, int slice, int margin)
    : box_(*bounding_box(region, slice)), spacing_(region.geometry().spacing) {
  const Box drawn = box_;
  for (int axis = 0; axis < 2; ++axis) {
    box_.low[axis] -= margin;
    box_.high[axis] += margin;
  }
  width_ = box_.high[0] - box_.low[0] + 1;
  const int height = box_.high[1] - box_.low[1] + 1;
  std::vector<double> to_inside(std::size_t(width_) * height, far);
  std::vector<double> to_outside(to_inside.size());
  const auto pixels = region.slice(slice);
  for (int y = drawn.low[1]; y <= drawn.high[1]; ++y) {
    for (int x = drawn.low[0]; x <= drawn.high[0]; ++x) {
      const int i = (y - box_.low[1]) * width_ + x - box_.low[0];
      if (pixels[y * region.geometry().size[0] + x] != 0) std::swap(to_inside[i], to_outside[i]);
    }
  }
  for (auto* const squares : {&to_inside, &to_outside}) {
    for (int y = 0; y < height; ++y)
      spread(&(*squares)[std::size_t(y) * width_], width_, 1, spacing_[0]);
    for (int x = 0; x < width_; ++x) spread(&(*squares)[x], height, width_, spacing_[1]);
  }
  for (std::size_t i = 0; i < to_inside.size(); ++i)
    depths_.push_back(std::sqrt(to_outside[i]) - std::sqrt(to_inside[i]));
}

double DistanceMap::at(double x, double y) const {
  const double column = std::clamp<double>(x, box_.low[0], box_.high[0]);
  const double row = std::clamp<double>(y, box_.low[1], box_.high[1]);
  const auto along = [&](double whole_row) {
    const double* line = &depths_[std::size_t(whole_row - box_.low[1]) * width_];
    return std::lerp(line[int(std::floor(column)) - box_.low[0]],
                     line[int(std::ceil(column)) - box_.low[0]], column - std::floor(column));
  };
  return std::lerp(along(std::floor(row)), along(std::ceil(row)), row - std::floor(row)) -
         distance({(x - column) * spacing_[0], (y - row) * spacing_[1], 0}, {});
}

}  // namespace gynrisk::radiomics
