#include "radiomics/features/local_intensity.hpp"

#include <algorithm>
#include <cmath>

namespace gynrisk::radiomics {
namespace {

/// One row of the ball: its place, and how many voxels it has either side of the middle.
struct Chord {
  int y;
  int z;
  int half;
};

std::vector<Chord> chords_of(const Patch& patch) {
  const auto [a, b, c] = patch.spacing;
  const auto reach = [&](int axis) {
    return std::min(patch.size[axis], int(peak_radius / patch.spacing[axis]));
  };
  std::vector<Chord> chords;
  for (int z = -reach(2); z <= reach(2); ++z) {
    for (int y = -reach(1); y <= reach(1); ++y) {
      const double left = peak_radius * peak_radius - y * b * y * b - z * c * z * c;
      if (left >= 0) chords.push_back({y, z, std::min(patch.size[0], int(std::sqrt(left) / a))});
    }
  }
  return chords;
}

/// The sum and the number of some voxels' values, which add as a pair.
using Total [[gnu::vector_size(2 * sizeof(double))]] = double;

/// For each row, the total before each column, from `margin` columns before the first to as many
/// after the last.
std::vector<Total> running_totals(const Patch& patch, int margin) {
  const int width = patch.size[0];
  std::vector<Total> totals;
  totals.reserve(patch.inside.size() / width * (width + 2 * margin + 1));
  for (std::size_t row = 0; row < patch.inside.size(); row += width) {
    Total total{};
    totals.insert(totals.end(), margin + 1, total);
    for (const float value : std::span(patch.intensities).subspan(row, width)) {
      if (std::isfinite(value)) total += Total{value, 1};
      totals.push_back(total);
    }
    totals.insert(totals.end(), margin, total);
  }
  return totals;
}

}  // namespace

Maybe<IntensityPeaks> intensity_peaks(const Patch& patch, const Bins& bins) {
  const auto [width, height, depth] = patch.size;
  const std::vector<std::uint8_t> kept = kept_voxels(patch, bins);
  const std::vector<Chord> chords = chords_of(patch);
  const int margin = std::ranges::max(chords, {}, &Chord::half).half;
  const std::vector<Total> totals = running_totals(patch, margin);

  std::pair<double, double> brightest{-HUGE_VAL, -HUGE_VAL};
  double highest = -HUGE_VAL;
  std::vector<Total> balls(width);
  for (int row = 0; row < height * depth; ++row) {
    const auto is_kept = std::span(kept).subspan(std::size_t(row) * width, width);
    const auto first = int(std::ranges::find(is_kept, 1) - is_kept.begin());
    if (first == width) continue;
    int end = width;
    while (is_kept[end - 1] == 0) --end;
    std::ranges::fill(balls, Total{});
    for (const Chord& chord : chords) {
      const int y = row % height + chord.y;
      const int z = row / height + chord.z;
      if (y < 0 || y >= height || z < 0 || z >= depth) continue;
      const Total* before =
          &totals[std::size_t(z * height + y) * (width + 2 * margin + 1) + margin];
      for (int x = first; x < end; ++x)
        balls[x] += before[x + chord.half + 1] - before[x - chord.half];
    }
    for (int x = first; x < end; ++x) {
      if (is_kept[x] == 0) continue;
      const double mean = balls[x][0] / balls[x][1];
      highest = std::max(highest, mean);
      brightest = std::max(brightest, {patch.intensities[row * width + x], mean});
    }
  }
  if (highest == -HUGE_VAL) return std::unexpected(Undefined::zero_denominator);
  return IntensityPeaks{brightest.second, highest};
}

}  // namespace gynrisk::radiomics
