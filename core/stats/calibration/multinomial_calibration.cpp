#include "stats/calibration/multinomial_calibration.hpp"

#include <algorithm>
#include <cmath>

#include "stats/fitting/newton.hpp"

namespace gynrisk::stats {
namespace {

/// Its parameters are each equation's intercept and then, if they are free, each one's slope.
class OwnRatioLikelihood : public Likelihood {
 public:
  /// `ratios` has ln(p_j / p_0) for j from 1.
  OwnRatioLikelihood(const Matrix& ratios, const Matrix& observed, bool with_slopes)
      : ratios_(&ratios), observed_(&observed), size_(ratios.cols() * (with_slopes ? 2 : 1)) {}

  double move_to(const Vector& beta) override {
    Matrix linear = shift(beta);
    if (size_ == equations()) linear += *ratios_;
    fitted_ = linear.array().exp();
    const Vector totals = 1 + fitted_.rowwise().sum().array();
    fitted_.array().colwise() /= totals.array();
    return observed_->cwiseProduct(linear).sum() - totals.array().log().sum();
  }

  [[nodiscard]] Vector gradient() const override {
    Vector slopes(size_);
    for (Index i = 0; i < size_; ++i)
      slopes[i] = term(i).dot(observed_->col(i % equations()) - fitted_.col(i % equations()));
    return slopes;
  }

  [[nodiscard]] Matrix information() const override {
    Matrix result = Matrix::Zero(size_, size_);
    for (Index i = 0; i < size_; ++i) {
      const Vector weighted = term(i).cwiseProduct(fitted_.col(i % equations()));
      for (Index j = 0; j <= i; ++j) {
        const double same = i % equations() == j % equations() ? 1 : 0;
        result(i, j) =
            (weighted.array() * term(j).array() * (same - fitted_.col(j % equations()).array()))
                .sum();
      }
    }
    return result;
  }

  [[nodiscard]] Vector gains(const Vector& step) const override {
    const Matrix moved = shift(step);
    const Vector own = observed_->cwiseProduct(moved).rowwise().sum();
    Matrix against(moved.rows(), equations() + 1);
    against << own, (-moved).colwise() + own;
    return against.reshaped();
  }

 private:
  [[nodiscard]] Index equations() const { return ratios_->cols(); }
  [[nodiscard]] Vector term(Index i) const {
    if (i < equations()) return Vector::Ones(ratios_->rows());
    return ratios_->col(i - equations());
  }
  [[nodiscard]] Matrix shift(const Vector& beta) const {
    Matrix linear = Matrix::Zero(ratios_->rows(), equations());
    for (Index i = 0; i < size_; ++i) linear.col(i % equations()) += beta[i] * term(i);
    return linear;
  }

  const Matrix* ratios_;
  const Matrix* observed_;
  Index size_;
  Matrix fitted_;
};

/// The last parameter of each equation.
std::vector<Estimate> own_ratio_fit(const Matrix& ratios, const Matrix& observed,
                                    bool with_slopes) {
  OwnRatioLikelihood likelihood(ratios, observed, with_slopes);
  const Index size = ratios.cols() * (with_slopes ? 2 : 1);
  const auto summit = maximise(likelihood, {Vector::Zero(size)});
  std::vector<Estimate> estimates;
  for (Index i = size - ratios.cols(); summit.status == FitStatus::converged && i < size; ++i)
    estimates.push_back(wald(summit.beta[i], std::sqrt(summit.covariance(i, i))));
  return estimates;
}

}  // namespace

MultinomialCalibration multinomial_calibration(std::span<const std::uint32_t> outcomes,
                                               std::span<const Values> probabilities) {
  for (const auto column : probabilities) require_column("a probability", column, outcomes.size());
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < outcomes.size(); ++row) {
    if (std::ranges::all_of(probabilities, [&](Values column) { return column[row] > 0; }))
      rows.push_back(row);
  }
  if (rows.empty() || probabilities.size() < 2) return {};
  Matrix ratios(rows.size(), probabilities.size() - 1);
  Matrix observed(ratios.rows(), ratios.cols());
  for (Index at = 0; at < ratios.rows(); ++at) {
    for (Index j = 0; j < ratios.cols(); ++j) {
      ratios(at, j) = std::log(probabilities[j + 1][rows[at]] / probabilities[0][rows[at]]);
      observed(at, j) = Index(outcomes[rows[at]]) == j + 1 ? 1 : 0;
    }
  }
  return {own_ratio_fit(ratios, observed, false), own_ratio_fit(ratios, observed, true)};
}

}  // namespace gynrisk::stats
