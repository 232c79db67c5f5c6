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

struct Bulk {
  double middle;
  /// The median of the deviations that are not 0. It is infinite if there is none.
  double deviation;
};

// A few rows are enough to tell where most of a column lies, whatever else it holds.
Bulk bulk_of(Values column, std::span<const std::size_t> rows) {
  std::vector<double> few(std::min<std::size_t>(rows.size(), 21));
  for (std::size_t at = 0; at < few.size(); ++at)
    few[at] = column[rows[at * (rows.size() / few.size())]];
  const double middle = median_of(few);
  std::erase(few, middle);
  for (double& value : few) value = std::abs(value - middle);
  return {middle, few.empty() ? HUGE_VAL : median_of(few)};
}

// Gathers the predictors that vary into the columns of x, each less its middle.
void add_varying(Design& design, std::span<const Values> predictors) {
  design.x.resize(design.weight.size(), Index(predictors.size() + 1));
  design.x.col(0).setOnes();
  for (std::size_t predictor = 0; predictor < predictors.size(); ++predictor) {
    const auto [middle, deviation] = bulk_of(predictors[predictor], design.rows);
    auto column = design.x.col(std::ssize(design.columns) + 1);
    std::ranges::transform(
        design.rows, column.data(),
        [values = predictors[predictor].data(), middle](auto row) { return values[row] - middle; });
    const double reach = column.cwiseAbs().maxCoeff();
    if (is_constant(middle, middle + reach)) {
      design.constant.push_back(predictor);
      continue;
    }
    design.columns.push_back({predictor, middle});
    if (reach <= remote_from * deviation) continue;
    design.remoteness.resize(design.rows.size(), 1);
    for (Index row = 0; double& own : design.remoteness)
      own = std::max(own, std::abs(column[row++]) / (remote_from * deviation));
  }
  design.x.conservativeResize(Eigen::NoChange, std::ssize(design.columns) + 1);
}

// Standardises the columns, and returns the lower triangle of their correlations.
Matrix standardise(Design& design, const Vector& share) {
  Matrix products = cross_products(design.x, share);
  const Vector shifts = products.col(0);
  Vector stretches = Vector::Ones(shifts.size());
  for (Index j = 1; auto& [predictor, mean, scale] : design.columns) {
    mean += shifts[j];
    scale = std::sqrt(std::max(products(j, j) - shifts[j] * shifts[j], 0.0));
    require(std::isfinite(scale), "a predictor's spread", scale, "a finite number");
    stretches[j] = scale > 0 ? 1 / scale : 0;
    design.x.col(j) = (design.x.col(j).array() - shifts[j]) * stretches[j];
    for (Index k = 1; k <= j; ++k)
      products(j, k) = (products(j, k) - shifts[j] * shifts[k]) * stretches[j] * stretches[k];
    products(j++, 0) = 0;
  }
  return products;
}

// Takes the columns in order, and removes those that add nothing. Each is tested by extending the
// Cholesky factor of the correlations: what is left on the diagonal is 1 - R^2.
void drop_collinear(Design& design, const Matrix& correlations) {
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
  drop_collinear(*this, standardise(*this, share));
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
