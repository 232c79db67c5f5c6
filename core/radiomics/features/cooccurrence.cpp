#include "radiomics/features/cooccurrence.hpp"

#include <algorithm>
#include <cmath>

#include "radiomics/features/probabilities.hpp"

namespace gynrisk::radiomics {
namespace {

/// What one pass over the matrix gathers, in counts.
struct Sums {
  std::vector<double> by_level;
  std::vector<double> by_difference;
  std::vector<double> by_sum;
  /// The cells that are not 0, and how often each stands in the symmetric matrix.
  struct Cell {
    double count;
    int copies;
  };
  std::vector<Cell> cells;
  double total = 0;
  double level_products = 0;
};

Sums sum_up(const CooccurrenceMatrix& matrix) {
  const int levels = matrix.levels();
  Sums sums{.by_level = std::vector<double>(levels + 1),
            .by_difference = std::vector<double>(levels),
            .by_sum = std::vector<double>(2 * levels + 1)};
  sums.cells.reserve(std::size_t(levels) * (levels + 1) / 2);
  std::vector<int> occupied(levels + 1);
  // The sums are of whole numbers, so their order does not matter.
  for (int i = 1; i <= levels; ++i) {
    // Finding a row's cells first spares a branch that is hard to predict.
    std::size_t found = 0;
    for (int j = i; j <= levels; ++j) {
      occupied[found] = j;
      found += matrix.count(i, j) != 0;
    }
    std::size_t cell = sums.cells.size();
    sums.cells.resize(cell + found);
    double in_row = 0;
    double products = 0;
    for (const int j : std::span(occupied).first(found)) {
      const double count = matrix.count(i, j);
      const int copies = i == j ? 1 : 2;
      in_row += count;
      sums.by_level[j] += (copies - 1) * count;
      sums.by_difference[j - i] += copies * count;
      sums.by_sum[i + j] += copies * count;
      sums.cells[cell++] = {count, copies};
      products += copies * count * j;
    }
    sums.by_level[i] += in_row;
    sums.total += 2 * in_row - matrix.count(i, i);
    sums.level_products += products * i;
  }
  return sums;
}

Value haralick_correlation(const Sums& sums, int levels) {
  const double mean = 1.0 / levels;
  double variance = 0;
  for (int i = 1; i <= levels; ++i) {
    const double deviation = sums.by_level[i] / sums.total - mean;
    variance += deviation * deviation / levels;
  }
  return ratio(sums.level_products / sums.total - mean * mean, variance);
}

}  // namespace

CooccurrenceMatrix::CooccurrenceMatrix(const GreyLevels& grid, int offset)
    : levels_(grid.count), pairs_(std::size_t(levels_ + 1) * (levels_ + 1)) {
  const Level* const levels = grid.levels.data();
  for (const auto [begin, end] : grid.segments)
    count_pairs(pairs_.data(), levels_ + 1, levels + begin, levels + begin + offset, end - begin);
}

CooccurrenceMatrix& CooccurrenceMatrix::operator+=(const CooccurrenceMatrix& other) {
  if (pairs_.empty()) return *this = other;
  for (std::size_t i = 0; i < other.pairs_.size(); ++i) pairs_[i] += other.pairs_[i];
  return *this;
}

Maybe<CooccurrenceFeatures> describe(const CooccurrenceMatrix& matrix) {
  const Sums sums = sum_up(matrix);
  if (sums.total == 0) return std::unexpected(Undefined::no_neighbours);

  double maximum = 0;
  double entropy = 0;
  double energy = 0;
  // Most cells have one of a few small counts, whose logarithms are worth keeping.
  std::array<double, 64> terms{};
  for (const auto [count, copies] : sums.cells) {
    const double p = count / sums.total;
    double& term = terms[count < terms.size() ? std::size_t(count) : 0];
    if (term == 0 || count >= terms.size()) term = entropy_term(p);
    maximum = std::max(maximum, p);
    entropy += copies * term;
    energy += copies * p * p;
  }
  const Probabilities level(sums.by_level);
  const Probabilities difference(sums.by_difference);
  const Probabilities sum(sums.by_sum);
  const double n = matrix.levels();
  const double contrast = difference.expect([](double k) { return k * k; });
  // Var(i + j) - E(i - j)^2 is four times the covariance of i and j.
  const double covariance = (sum.variance() - contrast) / 4;
  // In a symmetric matrix, IBSI's HXY1 and HXY2 are both twice the entropy of the margin.
  const double level_entropy = level.entropy();
  const double mutual_information = std::max(0.0, 2 * level_entropy - entropy);

  return CooccurrenceFeatures{
      .joint_maximum = maximum,
      .joint_average = level.mean(),
      .joint_variance = level.variance(),
      .joint_entropy = entropy,
      .difference_average = difference.mean(),
      .difference_variance = difference.variance(),
      .difference_entropy = difference.entropy(),
      .sum_average = sum.mean(),
      .sum_variance = sum.variance(),
      .sum_entropy = sum.entropy(),
      .angular_second_moment = energy,
      .contrast = contrast,
      .dissimilarity = difference.mean(),
      .inverse_difference = difference.expect([](double k) { return 1 / (1 + k); }),
      .normalised_inverse_difference = difference.expect([n](double k) { return 1 / (1 + k / n); }),
      .inverse_difference_moment = difference.expect([](double k) { return 1 / (1 + k * k); }),
      .normalised_inverse_difference_moment =
          difference.expect([n](double k) { return 1 / (1 + k * k / (n * n)); }),
      .inverse_variance = difference.expect([](double k) { return k > 0 ? 1 / (k * k) : 0; }),
      .correlation = ratio(covariance, level.variance(), Undefined::no_variation),
      .autocorrelation = sums.level_products / sums.total,
      .cluster_tendency = sum.variance(),
      .cluster_shade = sum.central_moment(3),
      .cluster_prominence = sum.central_moment(4),
      .information_correlation_1 =
          ratio(-mutual_information, level_entropy, Undefined::no_variation),
      .information_correlation_2 = std::sqrt(1 - std::exp(-2 * mutual_information)),
      .haralick_correlation = haralick_correlation(sums, matrix.levels()),
  };
}

}  // namespace gynrisk::radiomics
