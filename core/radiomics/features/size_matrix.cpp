#include "radiomics/features/size_matrix.hpp"

#include <algorithm>

#include "radiomics/features/probabilities.hpp"

namespace gynrisk::radiomics {
namespace {

struct Cell {
  double level;
  double size;
  double count;
};

}  // namespace

std::vector<std::uint32_t>& SizeMatrix::column(int size) {
  // The small sizes, which are most of what is counted, soon all occur and need no search.
  if (size <= std::ssize(columns_) && columns_[size - 1].size == size) {
    return columns_[size - 1].counts;
  }
  auto place = std::ranges::lower_bound(columns_, size, {}, &Column::size);
  if (place == columns_.end() || place->size != size) {
    place = columns_.insert(place, {size, std::vector<std::uint32_t>(levels_ + 1)});
  }
  return place->counts;
}

void SizeMatrix::add(int level, int size, std::uint32_t count) { column(size)[level] += count; }

SizeMatrix& SizeMatrix::operator+=(const SizeMatrix& other) {
  levels_ = std::max(levels_, other.levels_);
  voxels_ += other.voxels_;
  for (const auto& [size, counts] : other.columns_) {
    std::vector<std::uint32_t>& merged = column(size);
    for (std::size_t level = 1; level < counts.size(); ++level) merged[level] += counts[level];
  }
  return *this;
}

Maybe<SizeFeatures> describe(const SizeMatrix& matrix) {
  std::vector<Cell> cells;
  std::vector<double> by_level(matrix.levels() + 1);
  std::vector<double> by_size;
  double total = 0;
  for (const auto& [size, counts] : matrix.columns()) {
    by_size.push_back(0);
    for (int level = 1; level <= matrix.levels(); ++level) {
      if (counts[level] == 0) continue;
      cells.push_back({double(level), double(size), double(counts[level])});
      by_level[level] += counts[level];
      by_size.back() += counts[level];
    }
    total += by_size.back();
  }
  if (total == 0) return std::unexpected(Undefined::no_neighbours);

  const auto mean = [&](auto f) {
    double sum = 0;
    for (const Cell& cell : cells) sum += cell.count * f(cell.level, cell.size);
    return sum / total;
  };
  double entropy = 0;
  double energy = 0;
  for (const Cell& cell : cells) {
    const double p = cell.count / total;
    entropy += entropy_term(p);
    energy += p * p;
  }
  const Probabilities level(by_level);
  const double size_uniformity = Probabilities(by_size).uniformity();
  const double mean_size = mean([](double, double j) { return j; });

  return SizeFeatures{
      .small_emphasis = mean([](double, double j) { return 1 / (j * j); }),
      .large_emphasis = mean([](double, double j) { return j * j; }),
      .low_level_emphasis = mean([](double i, double) { return 1 / (i * i); }),
      .high_level_emphasis = mean([](double i, double) { return i * i; }),
      .small_low_level_emphasis = mean([](double i, double j) { return 1 / (i * i * j * j); }),
      .small_high_level_emphasis = mean([](double i, double j) { return i * i / (j * j); }),
      .large_low_level_emphasis = mean([](double i, double j) { return j * j / (i * i); }),
      .large_high_level_emphasis = mean([](double i, double j) { return i * i * j * j; }),
      .level_non_uniformity = level.uniformity() * total,
      .normalised_level_non_uniformity = level.uniformity(),
      .size_non_uniformity = size_uniformity * total,
      .normalised_size_non_uniformity = size_uniformity,
      .percentage = total / matrix.voxels(),
      .level_variance = level.variance(),
      .size_variance = mean([=](double, double j) { return (j - mean_size) * (j - mean_size); }),
      .entropy = entropy,
      .energy = energy,
  };
}

}  // namespace gynrisk::radiomics
