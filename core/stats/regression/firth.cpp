#include "stats/regression/firth.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "stats/distributions.hpp"
#include "stats/fitting/binary_likelihood.hpp"
#include "stats/fitting/cross_products.hpp"

namespace gynrisk::stats {
namespace {

class PenalisedLikelihood : public BinaryLikelihood {
 public:
  using BinaryLikelihood::BinaryLikelihood;

  /// The maximum with these parameters held at their values in the start.
  Summit peak(const Vector& start, std::vector<Index> held = {}) {
    held_ = std::move(held);
    return maximise(*this, {start});
  }

  double move_to(const Vector& beta) override {
    const double unpenalised = BinaryLikelihood::move_to(beta);
    fisher_ = BinaryLikelihood::information();
    const Eigen::LLT<Matrix> cholesky(fisher_);
    if (cholesky.info() != Eigen::Success) return -std::numeric_limits<double>::infinity();
    // Forward substitution gives Z = W^(1/2) X L^-T, so that Z Z' is the hat matrix.
    const Matrix& factor = cholesky.matrixLLT();
    root_ = curvature_.cwiseSqrt().asDiagonal() * design_.x;
    double penalty = 0;
    for (Index j = 0; j < root_.cols(); ++j) {
      for (Index k = 0; k < j; ++k) root_.col(j) -= factor(j, k) * root_.col(k);
      root_.col(j) /= factor(j, j);
      penalty += std::log(factor(j, j));
    }
    leverage_ = root_.rowwise().squaredNorm();
    skew_ = margin_.unaryExpr([](double margin) { return -std::tanh(margin / 2); });
    skew_.array() *= sign_.array();
    return unpenalised + penalty;
  }

  [[nodiscard]] Vector gradient() const override {
    Vector all = across(slope_ + leverage_.cwiseProduct(skew_) / 2);
    for (const Index j : held_) all[j] = 0;
    return all;
  }

  // The penalty's own curvature makes convergence quadratic. It is not concave everywhere, and
  // where the sum is not, Fisher's information is added until it is.
  [[nodiscard]] Matrix information() const override {
    const Vector own = leverage_.array() * (3 * skew_.array().square() - 1) / 4;
    Matrix exact = fisher_ - cross_products(design_.x, own);
    exact += squared_hat();
    for (const double share : {0.0, 0.01, 0.1, 0.5, 2.0}) {
      Matrix mixed = holding(exact + share * fisher_);
      if (Eigen::LLT<Matrix>(mixed).info() == Eigen::Success) return mixed;
    }
    return holding(fisher_);
  }

  [[nodiscard]] bool always_peaks() const override { return true; }

  /// The parameters of those of the predictors that are not redundant.
  [[nodiscard]] std::vector<Index> parameters_of(const Indices& predictors) const {
    std::vector<Index> found;
    for (Index j = 1; j < design_.x.cols(); ++j) {
      if (std::ranges::contains(predictors, design_.columns[j - 1].predictor)) found.push_back(j);
    }
    return found;
  }

  /// The maximum, with the unpenalised information's inverse as its covariance.
  Summit estimate(Values start, double last_step = exact_fit) {
    if (!has_both_outcomes()) return {.status = FitStatus::one_outcome};
    Summit summit = maximise(*this, starts(start), last_step);
    if (summit.status == FitStatus::converged) {
      const Eigen::LLT<Matrix> cholesky(fisher_);
      for (Index j = 0; j < fisher_.cols(); ++j) {
        const Vector unit = Vector::Unit(fisher_.cols(), j);
        summit.covariance.col(j) = Vector(cholesky.solve(unit));
      }
    }
    return summit;
  }

 private:
  [[nodiscard]] Vector across(const Vector& rows) const { return design_.x.transpose() * rows; }

  // X' S (H o H) S X / 2, for the hat matrix H and the skews S: by rows of H, or by pairs of
  // columns of its root, whichever are less work.
  [[nodiscard]] Matrix squared_hat() const {
    Matrix sum = Matrix::Zero(root_.cols(), root_.cols());
    const auto add = [&](double share, const Vector& left, const Vector& right) {
      for (Index j = 0; j < right.size(); ++j) sum.col(j) += share * right[j] * left;
    };
    if (4 * root_.rows() < root_.cols() * root_.cols()) {
      for (Index i = 0; i < root_.rows(); ++i) {
        const Vector hat = root_ * Vector(root_.row(i));
        add(skew_[i] / 2, across(skew_.cwiseProduct(hat.cwiseAbs2())), design_.x.row(i));
      }
      return sum;
    }
    for (Index k = 0; k < root_.cols(); ++k) {
      for (Index l = 0; l <= k; ++l) {
        const Vector pair = across(skew_.cwiseProduct(root_.col(k)).cwiseProduct(root_.col(l)));
        add(k == l ? 0.5 : 1, pair, pair);
      }
    }
    return sum;
  }

  [[nodiscard]] Matrix holding(Matrix lower) const {
    for (const Index j : held_) {
      lower.row(j).setZero();
      lower.col(j).setZero();
      lower(j, j) = 1;
    }
    return lower;
  }

  std::vector<Index> held_;
  Matrix fisher_;
  Matrix root_;
  Vector leverage_;
  Vector skew_;  // 1 - 2 p
};

// Where, on one side of the peak, the root of twice the profile's fall reaches 1.96. That root is
// nearly straight, so secants find it; one that leaves the bracket gives way to halving.
std::optional<double> profile_limit(PenalisedLikelihood& likelihood, const Summit& top, Index j,
                                    double side) {
  const double goal = normal_quantile(1 - interval_tail);
  double inside = 0;
  double outside = std::numeric_limits<double>::infinity();
  double distance = std::sqrt(top.covariance(j, j)) / 2;
  std::pair last(0.0, 0.0);
  Vector beta = top.beta;
  for (int iteration = 0; iteration < 100; ++iteration) {
    Vector start = beta;
    start +=
        top.covariance.col(j) * ((top.beta[j] + side * distance - beta[j]) / top.covariance(j, j));
    const Summit held = likelihood.peak(start, {j});
    if (held.status != FitStatus::converged) {
      distance = (distance + last.first) / 2;
      continue;
    }
    beta = held.beta;
    const double root = std::sqrt(2 * std::fmax(top.log_likelihood - held.log_likelihood, 0));
    if (std::abs(root - goal) < 1e-7) return beta[j];
    (root < goal ? inside : outside) = distance;
    double next = distance + (goal - root) * (distance - last.first) / (root - last.second);
    const double furthest = std::fmin(outside, 3 * distance);
    if (!(next > inside && next < furthest)) next = (inside + furthest) / 2;
    last = {distance, root};
    distance = next;
  }
  return std::nullopt;
}

void require_predictor(const LogisticProblem& problem, std::size_t predictor) {
  require(predictor < problem.predictors.size(), "a predictor's index", double(predictor),
          "under the number of predictors");
}

}  // namespace

LogisticFit fit_firth(const LogisticProblem& problem) {
  PenalisedLikelihood likelihood(problem);
  Summit summit = likelihood.estimate(problem.start, problem.last_step);
  if (summit.status == FitStatus::converged) {
    summit.log_likelihood = likelihood.BinaryLikelihood::move_to(summit.beta);
  }
  auto fit = likelihood.fit_at(summit);
  fit.goodness.reset();
  return fit;
}

std::optional<Estimate> firth_coefficient(const LogisticProblem& problem, std::size_t predictor) {
  require_predictor(problem, predictor);
  PenalisedLikelihood likelihood(problem);
  const Summit top = likelihood.estimate(problem.start);
  const auto parameters = likelihood.parameters_of({predictor});
  if (top.status != FitStatus::converged || parameters.empty()) return std::nullopt;

  const Index j = parameters.front();
  const double scale = likelihood.design().columns[j - 1].scale;
  Estimate estimate{top.beta[j] / scale, std::sqrt(top.covariance(j, j)) / scale};
  const auto low = profile_limit(likelihood, top, j, -1);
  const auto high = profile_limit(likelihood, top, j, 1);
  if (low && high) estimate.interval = {*low / scale, *high / scale};
  return estimate;
}

std::optional<Test> firth_test(const LogisticProblem& problem, const Indices& predictors) {
  for (const auto predictor : predictors) require_predictor(problem, predictor);
  PenalisedLikelihood likelihood(problem);
  const Summit top = likelihood.estimate(problem.start);
  const auto parameters = likelihood.parameters_of(predictors);
  if (top.status != FitStatus::converged || parameters.empty()) return std::nullopt;

  const Summit without = likelihood.peak(likelihood.starts({}).front(), parameters);
  if (without.status != FitStatus::converged) return std::nullopt;
  const double statistic = 2 * std::fmax(top.log_likelihood - without.log_likelihood, 0);
  const auto freedom = double(parameters.size());
  return Test{statistic, chi_square_upper_tail(statistic, freedom), freedom};
}

}  // namespace gynrisk::stats
