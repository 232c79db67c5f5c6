#include "stats/imputation/posterior_draws.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "stats/draws.hpp"

namespace gynrisk::stats {
namespace {

/// Column j of `upper` becomes that of the Cholesky factor for one more variable, given the first j
/// columns. Returns the sum of squares that the `kept` variables leave unexplained.
double extend_factor(Matrix& upper, const Matrix& products, std::span<const Index> kept,
                     Index added) {
  const auto j = std::ssize(kept);
  for (Index i = 0; i < j; ++i) {
    const double product = products(std::max(added, kept[i]), std::min(added, kept[i]));
    upper(i, j) = (product - upper.col(i).head(i).dot(upper.col(j).head(i))) / upper(i, i);
  }
  return products(added, added) - upper.col(j).head(j).squaredNorm();
}

Vector back_substituted(const Matrix& upper, Vector values) {
  for (Index j = values.size(); j-- > 0;) {
    values[j] /= upper(j, j);
    values.head(j) -= values[j] * upper.col(j).head(j);
  }
  return values;
}

constexpr double prior_precision = 1 / (2.5 * 2.5);

struct MultinomialPoint {
  double log_posterior;
  /// Of each category but the first.
  Matrix probabilities;
};

MultinomialPoint multinomial_at(const Matrix& x, std::span<const std::uint32_t> categories,
                                const Matrix& beta) {
  MultinomialPoint at{-prior_precision * beta.squaredNorm() / 2, Matrix(x.rows(), beta.cols())};
  for (Index k = 0; k < beta.cols(); ++k) at.probabilities.col(k) = x * beta.col(k);
  for (Index row = 0; row < x.rows(); ++row) {
    auto odds = at.probabilities.row(row);
    if (categories[row] > 0) at.log_posterior += odds[Index(categories[row]) - 1];
    odds = odds.array().exp();
    const double total = 1 + odds.sum();
    at.log_posterior -= std::log(total);
    odds /= total;
  }
  return at;
}

/// The lower triangle.
Matrix multinomial_information(const Matrix& x, const Matrix& p) {
  const Index terms = x.cols();
  Matrix information = prior_precision * Matrix::Identity(terms * p.cols(), terms * p.cols());
  Vector weighted(x.rows());
  for (Index k = 0; k < p.cols(); ++k) {
    for (Index l = 0; l <= k; ++l) {
      const Vector weight = p.col(k).array() * ((k == l ? 1 : 0) - p.col(l).array());
      auto block = information.block(k * terms, l * terms, terms, terms);
      for (Index j = 0; j < terms; ++j) {
        weighted = weight.cwiseProduct(x.col(j));
        for (Index i = j; i < terms; ++i) block(j, i) = block(i, j) += weighted.dot(x.col(i));
      }
    }
  }
  return information;
}

}  // namespace

LinearDraw draw_linear(const Matrix& cross_products, std::span<const Index> predictors,
                       Index target, Random& random) {
  const double rows = std::round(cross_products(0, 0));
  LinearDraw draw;
  auto& kept = draw.predictors;
  Matrix upper(predictors.size() + 1, predictors.size() + 1);
  for (const Index predictor : predictors) {
    const auto j = std::ssize(kept);
    if (2 * double(j + 1) > rows) break;
    // The columns are standardised, so this tolerance does not depend on their units.
    const double unexplained = extend_factor(upper, cross_products, kept, predictor);
    if (unexplained <= 1e-8 * rows) continue;
    upper(j, j) = std::sqrt(unexplained);
    kept.push_back(predictor);
  }
  const auto terms = std::ssize(kept);
  const double residual = std::fmax(extend_factor(upper, cross_products, kept, target), 0);
  const double sigma =
      std::sqrt(residual / draw_chi_square(random, std::uint32_t(rows - double(terms))));
  Vector projection = upper.col(terms).head(terms);
  draw.fitted = back_substituted(upper, projection);
  for (double& value : projection) value += sigma * draw_normal(random);
  draw.drawn = back_substituted(upper, projection);
  return draw;
}

Matrix draw_multinomial(const Matrix& x, std::span<const std::uint32_t> categories, Matrix& mode,
                        Random& random) {
  auto at = multinomial_at(x, categories, mode);
  Eigen::LLT<Matrix> cholesky;
  for (int iteration = 0; iteration < 50; ++iteration) {
    Matrix residuals = -at.probabilities;
    for (Index row = 0; row < x.rows(); ++row) {
      if (categories[row] > 0) residuals(row, Index(categories[row]) - 1) += 1;
    }
    Vector gradient = -prior_precision * mode.reshaped();
    for (Index k = 0; k < mode.cols(); ++k)
      gradient.segment(k * x.cols(), x.cols()) += x.transpose() * residuals.col(k);
    cholesky.compute(multinomial_information(x, at.probabilities));
    Vector step = cholesky.solve(gradient);
    const double gain = gradient.dot(step);
    const double floor = at.log_posterior - 1e-6;
    Matrix next;
    for (int halving = 0; halving < 40; ++halving, step /= 2) {
      next = mode + step.reshaped(mode.rows(), mode.cols());
      at = multinomial_at(x, categories, next);
      if (at.log_posterior >= floor) break;
    }
    mode = next;
    // A step of under one standard error leaves an error that is nothing beside the draw.
    if (gain < 1) break;
  }
  Vector noise(mode.size());
  for (double& value : noise) value = draw_normal(random);
  noise = back_substituted(cholesky.matrixU(), noise);
  return mode + noise.reshaped(mode.rows(), mode.cols());
}

}  // namespace gynrisk::stats
