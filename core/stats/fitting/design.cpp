#include "stats/fitting/design.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "stats/fitting/cross_products.hpp"

namespace gynrisk::stats {
namespace {

constexpr double least_own_variance = 1e-10;
/// A value is remote beyond this many typical deviations from its column's middle.
constexpr double remote_from = 100;

// The rows that count, by their weights' whole parts, so that neighbours mostly weigh the same.
std::vector<std::size_t> rows_by_weight(Values weights) {
  constexpr double heaviest = 8;
  const auto rank = [&](double weight) { return int(std::ceil(std::min(weight, heaviest))); };
  std::array<std::size_t, int(heaviest) + 1> next{};
  for (const double weight : weights) {
    require(weight >= 0, "a weight", weight, "0 or more");
    ++next[rank(weight)];
  }
  const auto unused = std::ptrdiff_t(next[0]);
  std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
  std::vector<std::size_t> rows(weights.size());
  for (std::size_t row = 0; row < rows.size(); ++row) rows[next[rank(weights[row])]++] = row;
  rows.erase(rows.begin(), rows.begin() + unused);
  return rows;
}

double median_of(std::vector<double>& values) {
  const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

// A few rows are enough to tell a column's middle and typical deviation, whatever else it holds.
void note_remote_values(const Eigen::Ref<const Vector>& column, double lowest, double highest,
                        std::vector<double>& remoteness) {
  std::vector<double> few(std::min<Index>(column.size(), 31));
  const Index stride = column.size() / std::ssize(few);
  for (Index row = 0; double& value : few) value = column[stride * row++];
  const double middle = median_of(few);
  std::erase(few, middle);
  if (few.empty()) return;
  for (double& value : few) value = std::abs(value - middle);
  const double near = remote_from * median_of(few);
  if (highest - middle <= near && middle - lowest <= near) return;
  remoteness.resize(column.size(), 1);
  for (Index row = 0; double& own : remoteness)
    own = std::max(own, std::abs(column[row++] - middle) / near);
}

// Gathers the predictors that vary into the columns of x.
void add_varying(Design& design, std::span<const Values> predictors) {
  design.x.resize(design.weight.size(), Index(predictors.size() + 1));
  design.x.col(0).setOnes();
  for (std::size_t predictor = 0; predictor < predictors.size(); ++predictor) {
    auto column = design.x.col(std::ssize(design.columns) + 1);
    std::ranges::transform(
        design.rows, column.data(),
        [values = predictors[predictor].data()](auto row) { return values[row]; });
    const double lowest = column.minCoeff();
    const double highest = column.maxCoeff();
    if (is_constant(lowest, highest)) {
      design.constant.push_back(predictor);
      continue;
    }
    note_remote_values(column, lowest, highest, design.remoteness);
    design.columns.push_back({predictor});
  }
  design.x.conservativeResize(Eigen::NoChange, std::ssize(design.columns) + 1);
}

void standardise(Design& design, const Vector& share) {
  for (Index j = 1; auto& [predictor, mean, scale] : design.columns) {
    auto column = design.x.col(j++);
    mean = share.dot(column);
    scale = std::sqrt((share.array() * (column.array() - mean).square()).sum());
    require(std::isfinite(scale), "a predictor's spread", scale, "a finite number");
    column = (column.array() - mean) * (scale > 0 ? 1 / scale : 0);
  }
}

// Takes the columns in order, and removes those that add nothing. Each is tested by extending the
// Cholesky factor of the correlations: what is left on the diagonal is 1 - R^2.
void drop_collinear(Design& design, const Vector& share) {
  const Matrix correlations = cross_products(design.x, share);
  Matrix factor = Matrix::Identity(design.x.cols(), design.x.cols());
  std::vector<Index> kept{0};
  for (Index at = 1; const auto& column : std::exchange(design.columns, {})) {
    const Index next = std::ssize(kept);
    auto own = factor.col(next);
    for (Index j = 0; j < next; ++j) {
      own[j] = (correlations(at, kept[j]) - own.head(j).dot(factor.col(j).head(j))) / factor(j, j);
    }
    const double own_variance = correlations(at, at) - own.head(next).squaredNorm();
    if (own_variance < least_own_variance) {
      design.collinear.push_back(column.predictor);
    } else {
      own[next] = std::sqrt(own_variance);
      if (next < at) design.x.col(next) = design.x.col(at);
      kept.push_back(at);
      design.columns.push_back(column);
    }
    ++at;
  }
  design.x.conservativeResize(Eigen::NoChange, std::ssize(kept));
}

}  // namespace

Design::Design(std::size_t row_count, std::span<const Values> predictors, Values weights) {
  for (const auto predictor : predictors) require_column("a predictor", predictor, row_count);
  if (weights.empty()) {
    rows.resize(row_count);
    std::iota(rows.begin(), rows.end(), 0U);  // NOLINT(modernize-use-ranges): libc++ lacks it
  } else {
    require_column("the weight", weights, row_count);
    rows = rows_by_weight(weights);
  }
  weight = gathered([&](auto row) { return weights.empty() ? 1 : weights[row]; });
  if (rows.empty()) return;
  add_varying(*this, predictors);
  // Scaling a row changes no rank. It keeps one remote value from making all others look alike.
  Vector share = weight;
  for (Index row = 0; const double own : remoteness) share[row++] /= own * own;
  share *= 1 / share.sum();
  standardise(*this, share);
  drop_collinear(*this, share);
}

std::vector<double> Design::coefficients(const Vector& beta) const {
  const auto terms = 1 + columns.size() + constant.size() + collinear.size();
  std::vector<double> original;
  for (Index j = 0; j < beta.size();) {
    const auto intercept = original.size();
    original.resize(intercept + terms);
    original[intercept] = beta[j++];
    for (const auto& [predictor, mean, scale] : columns) {
      const double slope = beta[j++] / scale;
      original[intercept + 1 + predictor] = slope;
      original[intercept] -= slope * mean;
    }
  }
  return original;
}

std::vector<double> Design::covariance(const Matrix& of_beta) const {
  // With A for the linear map of `coefficients`, this is A (A V)'.
  std::vector<std::vector<double>> half(of_beta.cols());
  for (Index j = 0; j < of_beta.cols(); ++j) half[j] = coefficients(of_beta.col(j));
  std::vector<double> original;
  Vector row(of_beta.cols());
  for (std::size_t i = 0; i < half.front().size(); ++i) {
    for (Index j = 0; j < row.size(); ++j) row[j] = half[j][i];
    for (const double entry : coefficients(row)) original.push_back(entry);
  }
  return original;
}

std::vector<std::size_t> Design::predictors_of(std::span<const Index> parameters) const {
  std::vector<std::size_t> predictors;
  for (Index j = 1; j < x.cols(); ++j) {
    if (std::ranges::any_of(parameters, [&](Index found) { return found % x.cols() == j; })) {
      predictors.push_back(columns[j - 1].predictor);
    }
  }
  return predictors;
}

}  // namespace gynrisk::stats
