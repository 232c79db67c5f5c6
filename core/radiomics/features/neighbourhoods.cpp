#include "radiomics/features/neighbourhoods.hpp"

#include <algorithm>
#include <cmath>

namespace gynrisk::radiomics {

static_assert(26 * max_levels <= INT16_MAX, "A lane must hold the sum of a voxel's neighbours.");

ToneMatrix& ToneMatrix::operator+=(const ToneMatrix& other) {
  rows.resize(std::max(rows.size(), other.rows.size()));
  for (std::size_t level = 0; level < other.rows.size(); ++level) {
    rows[level].voxels += other.rows[level].voxels;
    rows[level].difference += other.rows[level].difference;
  }
  return *this;
}

Maybe<ToneFeatures> describe(const ToneMatrix& matrix) {
  struct Tone {
    double level;
    double voxels;
    double difference;
  };
  std::vector<Tone> tones;
  double n = 0;
  double differences = 0;
  double weighted_differences = 0;
  for (std::size_t level = 0; level < matrix.rows.size(); ++level) {
    const auto [voxels, difference] = matrix.rows[level];
    if (voxels == 0) continue;
    tones.push_back({double(level), voxels, difference});
    n += voxels;
    differences += difference;
    weighted_differences += voxels * difference;
  }
  if (tones.empty()) return std::unexpected(Undefined::no_neighbours);

  // IBSI's sums over pairs of levels, with counts in place of p = count / n: they are whole
  // numbers, so a denominator that should vanish does so exactly.
  double contrast = 0;
  double imbalance = 0;
  double complexity = 0;
  double strength = 0;
  for (const Tone& a : tones) {
    for (const Tone& b : tones) {
      const double gap = std::abs(a.level - b.level);
      contrast += a.voxels * b.voxels * gap * gap;
      imbalance += std::abs(a.level * a.voxels - b.level * b.voxels);
      complexity +=
          gap * (a.voxels * a.difference + b.voxels * b.difference) / (a.voxels + b.voxels);
      strength += (a.voxels + b.voxels) * gap * gap;
    }
  }
  const auto pairs = double(tones.size() * (tones.size() - 1));
  return ToneFeatures{
      .coarseness = ratio(n, weighted_differences, Undefined::no_variation),
      .contrast = ratio(contrast * differences, pairs * n * n * n, Undefined::no_variation),
      .busyness = ratio(weighted_differences, imbalance,
                        pairs == 0 ? Undefined::no_variation : Undefined::zero_denominator),
      .complexity = complexity / n,
      .strength = ratio(strength, n * differences, Undefined::no_variation),
  };
}

Neighbourhoods neighbourhoods(const GreyLevels& grid) {
  const std::vector<int> neighbours = grid.neighbours();
  Neighbourhoods result{{std::vector<ToneMatrix::Row>(grid.count + 1)}, {grid.count, grid.voxels}};
  for (const auto [begin, end] : grid.segments) {
    for (int v = begin; v < end; v += GreyLevels::lanes) {
      const Lanes level = load(grid.levels[v]);
      Lanes sum{};
      Lanes present{};
      Lanes alike{};
      for (const int offset : neighbours) {
        const Lanes neighbour = load(grid.levels[v + offset]);
        sum += neighbour;
        present -= neighbour != 0;
        alike -= neighbour == level;
      }
      for (int lane = 0; lane < std::min(GreyLevels::lanes, end - v); ++lane) {
        result.dependences.add(level[lane], alike[lane] + 1);
        if (present[lane] == 0) continue;
        ToneMatrix::Row& row = result.tones.rows[level[lane]];
        row.voxels += 1;
        row.difference += std::abs(level[lane] - double(sum[lane]) / present[lane]);
      }
    }
  }
  return result;
}

}  // namespace gynrisk::radiomics
