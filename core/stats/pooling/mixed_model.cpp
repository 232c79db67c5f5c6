#include "stats/pooling/mixed_model.hpp"

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <cmath>
#include <utility>
#include <vector>

#include "stats/fitting/design.hpp"

namespace gynrisk::stats {
namespace {

using Eigen::Matrix3d;
using Eigen::Vector3d;

/// Minus the log likelihood, by Laplace's approximation, as a function of the means of the parts
/// that are used and then the free entries of the Cholesky factor.
class LaplaceLoss {
 public:
  LaplaceLoss(std::span<const CentreCounts> centres, Family family, bool correlated)
      : centres_(centres), family_(family) {
    for (Index part = 0; part < Index(most_parts); ++part) {
      for (const auto& centre : centres) {
        sums_[part].count += centre[part].count;
        sums_[part].total += centre[part].total;
      }
      if (sums_[part].total == 0) continue;
      parts_.push_back(part);
      for (const Index other : parts_) {
        if (correlated || other == part) entries_.emplace_back(part, other);
      }
    }
  }

  [[nodiscard]] const std::vector<Index>& parts() const { return parts_; }

  [[nodiscard]] Vector start() const {
    Vector at(parts_.size() + entries_.size());
    Index next = 0;
    for (const Index part : parts_) {
      const double share = sums_[part].count / sums_[part].total;
      at[next++] = family_ == Family::binomial ? logit(share) : std::log(share);
    }
    for (const auto& [row, column] : entries_) at[next++] = row == column ? 0.5 : 0;
    return at;
  }

  [[nodiscard]] Matrix3d factor(const Vector& at) const {
    Matrix3d lower = Matrix3d::Zero();
    for (auto next = std::ssize(parts_); const auto& [row, column] : entries_)
      lower(row, column) = at[next++];
    return lower;
  }

  double operator()(const Vector& at) const {
    Vector3d means = Vector3d::Zero();
    for (Index next = 0; const Index part : parts_) means[part] = at[next++];
    const Matrix3d lower = factor(at);
    double sum = 0;
    for (const auto& centre : centres_) sum += of_centre(centre, means, lower);
    return sum;
  }

 private:
  /// The penalised loss of a centre at its standardised effects u, and its derivatives in them.
  struct Penalised {
    double loss;
    Vector3d gradient;
    Matrix3d curvature;
  };

  [[nodiscard]] Penalised penalised(const CentreCounts& centre, const Vector3d& means,
                                    const Matrix3d& lower, const Vector3d& u) const {
    const Vector3d linear = means + lower * u;
    Penalised at{u.squaredNorm() / 2, u, Matrix3d::Identity()};
    for (const Index part : parts_) {
      const auto [count, total] = centre[part];
      if (total == 0) continue;
      const double x = linear[part];
      const bool binomial = family_ == Family::binomial;
      const double mean = binomial ? inverse_logit(x) : std::exp(x);
      const double cumulant =
          binomial ? std::fmax(x, 0) + std::log1p(std::exp(-std::abs(x))) : mean;
      const Vector3d row = lower.row(part);
      at.loss += total * cumulant - count * x;
      at.gradient += (total * mean - count) * row;
      at.curvature += total * mean * (binomial ? 1 - mean : 1) * row * row.transpose();
    }
    return at;
  }

  [[nodiscard]] double of_centre(const CentreCounts& centre, const Vector3d& means,
                                 const Matrix3d& lower) const {
    Vector3d u = Vector3d::Zero();
    auto at = penalised(centre, means, lower, u);
    for (int iteration = 0; iteration < 100; ++iteration) {
      Vector3d step = at.curvature.inverse() * at.gradient;
      if (!(step.norm() > 1e-11) || !step.allFinite()) break;
      const double ceiling = at.loss + 1e-12 * (1 + std::abs(at.loss));
      do {
        at = penalised(centre, means, lower, u - step);
        if (!(at.loss <= ceiling)) step /= 2;
      } while (!(at.loss <= ceiling) && step.norm() > 1e-11);
      u -= step;
    }
    return at.loss + std::log(at.curvature.determinant()) / 2;
  }

  std::span<const CentreCounts> centres_;
  Family family_;
  CentreCounts sums_;
  std::vector<Index> parts_;
  std::vector<std::pair<Index, Index>> entries_;
};

/// By central differences.
Vector gradient_of(const LaplaceLoss& loss, const Vector& at, double step = 1e-5) {
  Vector gradient(at.size());
  for (Index j = 0; j < at.size(); ++j) {
    const Vector shift = step * Vector::Unit(at.size(), j);
    gradient[j] = (loss(at + shift) - loss(at - shift)) / (2 * step);
  }
  return gradient;
}

Matrix hessian_of(const LaplaceLoss& loss, const Vector& at) {
  constexpr double step = 2e-4;
  Matrix hessian(at.size(), at.size());
  for (Index j = 0; j < at.size(); ++j) {
    const Vector shift = step * Vector::Unit(at.size(), j);
    hessian.col(j) =
        (gradient_of(loss, at + shift, step) - gradient_of(loss, at - shift, step)) / (2 * step);
  }
  return hessian;
}

/// By the method of Broyden, Fletcher, Goldfarb and Shanno.
Vector least_loss(const LaplaceLoss& loss) {
  Vector at = loss.start();
  double value = loss(at);
  Vector gradient = gradient_of(loss, at);
  Matrix inverse = Matrix::Identity(at.size(), at.size());
  for (int iteration = 0; iteration < 300 && gradient.norm() > 1e-5; ++iteration) {
    Vector step = -(inverse * gradient);
    step /= std::fmax(1, 2 * step.norm());
    double next = loss(at + step);
    while (!(next <= value + 1e-4 * gradient.dot(step))) {
      step /= 2;
      if (!(step.norm() > 1e-10)) return at;
      next = loss(at + step);
    }
    at += step;
    value = next;
    const Vector before = std::exchange(gradient, gradient_of(loss, at));
    const Vector change = gradient - before;
    const double along = step.dot(change);
    if (along <= 0) continue;
    const Vector moved = inverse * change;
    inverse += (along + change.dot(moved)) / (along * along) * step * step.transpose() -
               (moved * step.transpose() + step * moved.transpose()) / along;
  }
  return at;
}

std::optional<MixedModel> fit_by_laplace(std::span<const CentreCounts> centres, Family family,
                                         bool correlated) {
  constexpr double singular = 1e-3;
  const LaplaceLoss loss(centres, family, correlated);
  const auto& parts = loss.parts();
  const Vector at = least_loss(loss);
  const Matrix3d lower = loss.factor(at);
  for (const Index part : parts) {
    if (correlated && std::abs(lower(part, part)) < singular) return std::nullopt;
  }
  const Matrix hessian = hessian_of(loss, at);
  Eigen::LLT<Matrix> cholesky(hessian);
  // At a variance of 0 the loss can be flat in it, and the means are then independent of it.
  if (cholesky.info() != Eigen::Success && !correlated)
    cholesky.compute(Matrix(hessian.topLeftCorner(std::ssize(parts), std::ssize(parts))));
  if (cholesky.info() != Eigen::Success || !hessian.allFinite()) return std::nullopt;

  const Matrix3d between = lower * lower.transpose();
  MixedModel model{};
  for (Index i = 0; i < std::ssize(parts); ++i) {
    const Vector unit = Vector::Unit(cholesky.rows(), i);
    const Vector covariances = cholesky.solve(unit);
    model.means[parts[i]] = at[i];
    for (Index j = 0; j < std::ssize(parts); ++j) {
      model.of_means[parts[i]][parts[j]] = covariances[j];
      model.between[parts[i]][parts[j]] = between(parts[i], parts[j]);
    }
  }
  return model;
}

}  // namespace

std::optional<MixedModel> fit_mixed_model(std::span<const CentreCounts> centres, Family family) {
  const LaplaceLoss loss(centres, family, false);
  if (loss.parts().empty() || !loss.start().allFinite()) return std::nullopt;
  return fit_by_laplace(centres, family, true).or_else([&] {
    return fit_by_laplace(centres, family, false);
  });
}

}  // namespace gynrisk::stats
