#include "stats/fitting/design.hpp"

#include <algorithm>
#include <cmath>

namespace gynrisk::stats {
namespace {

constexpr double least_own_variance = 1e-10;

// Takes the predictors in order, and names those that add nothing. Each is tested by extending the
// Cholesky factor of the correlations: what is left on the diagonal is 1 - R^2.
void add_predictors(Design& design, std::span<const Values> predictors) {
  const Vector share = design.weight / design.weight.sum();
  const auto terms = Index(predictors.size() + 1);
  design.x.setOnes(share.size(), terms);
  Matrix factor = Matrix::Identity(terms, terms);
  Index kept = 1;
  for (std::size_t predictor = 0; predictor < predictors.size(); ++predictor) {
    Vector column = design.gathered([&](auto row) { return predictors[predictor][row]; });
    const double lowest = column.minCoeff();
    const double highest = column.maxCoeff();
    const double mean = share.dot(column);
    column.array() -= mean;
    const double scale = std::sqrt(share.dot(column.cwiseAbs2()));
    require(std::isfinite(scale), "a predictor's spread", scale, "a finite number");
    if (is_constant(lowest, highest) || scale == 0) {
      design.constant.push_back(predictor);
      continue;
    }
    design.x.col(kept) = column / scale;

    column = share.cwiseProduct(design.x.col(kept));
    auto own = factor.col(kept);
    for (Index j = 0; j < kept; ++j) {
      own[j] =
          (column.dot(design.x.col(j)) - own.head(j).dot(factor.col(j).head(j))) / factor(j, j);
    }
    const double own_variance = 1 - own.head(kept).squaredNorm();
    if (own_variance < least_own_variance) {
      design.collinear.push_back(predictor);
      continue;
    }
    own[kept++] = std::sqrt(own_variance);
    design.columns.push_back({predictor, mean, scale});
  }
  design.x.conservativeResize(Eigen::NoChange, kept);
}

}  // namespace

Design::Design(std::size_t row_count, std::span<const Values> predictors, Values weights) {
  for (const auto predictor : predictors) require_column("a predictor", predictor, row_count);
  if (!weights.empty()) require_column("the weight", weights, row_count);
  const auto weight_of = [&](auto row) { return weights.empty() ? 1 : weights[row]; };
  rows.reserve(row_count);
  for (std::size_t row = 0; row < row_count; ++row) {
    require(weight_of(row) >= 0, "a weight", weight_of(row), "0 or more");
    if (weight_of(row) > 0) rows.push_back(row);
  }
  weight = gathered(weight_of);
  if (!rows.empty()) add_predictors(*this, predictors);
}

Matrix Design::cross_products(const Vector& curvature) const {
  // Rows are taken in blocks that stay in the processor's nearest cache.
  constexpr Index block = 256;
  Matrix lower = Matrix::Zero(x.cols(), x.cols());
  Vector weighted;
  for (Index first = 0; first < x.rows(); first += block) {
    const Index count = std::min(block, x.rows() - first);
    for (Index j = 0; j < x.cols(); ++j) {
      weighted = curvature.segment(first, count).cwiseProduct(x.col(j).segment(first, count));
      for (Index i = j; i < x.cols(); ++i) {
        lower(i, j) += weighted.dot(x.col(i).segment(first, count));
      }
    }
  }
  return lower;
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
