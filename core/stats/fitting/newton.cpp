#include "stats/fitting/newton.hpp"

#include <Eigen/Cholesky>
#include <cmath>

namespace gynrisk::stats {
namespace {

constexpr int most_iterations = 100;
constexpr double settled_log_odds = 1e-8;
// Information under this share of the greatest is lost in rounding.
constexpr double flat = 1e-14;

using Cholesky = Eigen::LLT<Matrix>;

Matrix inverse(const Cholesky& cholesky) {
  Matrix result(cholesky.rows(), cholesky.rows());
  for (Index j = 0; j < result.cols(); ++j) {
    const Vector unit = Vector::Unit(result.rows(), j);
    result.col(j) = Vector(cholesky.solve(unit));
  }
  return result;
}

// A ridge allows a step where the likelihood is flat in some direction (Levenberg 1944).
Cholesky with_ridge(Matrix information) {
  information.diagonal().array() += 100 * flat * std::fmax(information.trace(), 1e-100);
  return Cholesky(information);
}

std::vector<Index> leading(const Vector& sizes, double share) {
  std::vector<Index> found;
  const double least = share * sizes.maxCoeff();
  for (Index j = 0; j < sizes.size(); ++j) {
    if (sizes[j] > least) found.push_back(j);
  }
  return found;
}

// A direction that raises some rows' likelihood and lowers none can be followed for ever. Under
// complete separation the coefficients become one; with ties on the boundary, Newton's steps do.
std::vector<Index> unbounded_along(const Vector& direction, const Vector& gains) {
  const double most = gains.maxCoeff();
  if (!(most > settled_log_odds && gains.minCoeff() >= -1e-9 * most)) return {};
  return leading(direction.cwiseAbs(), 1e-6);
}

// Takes the step, halved until the likelihood does not fall by more than its rounding.
void climb(Likelihood& likelihood, Vector step, Index terms, Summit& at) {
  // A sum's rounding grows with the number of its terms.
  const double rounding = std::fmax(1e-12, double(terms) * 0x1p-52);
  const double floor = at.log_likelihood - rounding * (1 + std::abs(at.log_likelihood));
  while (!((at.log_likelihood = likelihood.move_to(at.beta + step)) >= floor)) step /= 2;
  at.beta += step;
}

Summit best_of(Likelihood& likelihood, const std::vector<Vector>& starts) {
  Summit best{.status = FitStatus::not_converged};
  for (const auto& start : starts) {
    const double height = likelihood.move_to(start);
    if (&start == &starts.front() || height > best.log_likelihood) {
      best.beta = start;
      best.log_likelihood = height;
    }
  }
  if (best.beta != starts.back()) likelihood.move_to(best.beta);
  return best;
}

}  // namespace

Summit maximise(Likelihood& likelihood, const std::vector<Vector>& starts) {
  Summit at = best_of(likelihood, starts);
  if (!std::isfinite(at.log_likelihood)) return at;
  Index terms = 0;
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    const Matrix information = likelihood.information();
    Cholesky cholesky(information);
    const bool curved = cholesky.info() == Eigen::Success && cholesky.rcond() >= flat;
    if (!curved) cholesky = with_ridge(information);
    const Vector gradient = likelihood.gradient();
    const Vector step = cholesky.solve(gradient);
    if (cholesky.info() != Eigen::Success || !step.allFinite()) break;

    if (at.unbounded.empty()) {
      const Vector gains = likelihood.gains(step);
      terms = gains.size();
      if (gains.cwiseAbs().maxCoeff() < settled_log_odds) {
        // Where the likelihood is flat, a small step is rounding error and proves nothing.
        if (!curved) break;
        return {FitStatus::converged, at.beta + step, at.log_likelihood, inverse(cholesky)};
      }
      if (!likelihood.always_peaks()) at.unbounded = unbounded_along(step, gains);
    }
    // Under separation the climb goes on to the likelihood's limit, which tests of terms need.
    if (!at.unbounded.empty() && gradient.dot(step) < 1e-10) break;
    climb(likelihood, step, terms, at);
  }
  if (likelihood.always_peaks()) return at;

  if (at.unbounded.empty()) at.unbounded = unbounded_along(at.beta, likelihood.gains(at.beta));
  if (at.unbounded.empty()) {
    // The design has full rank, so information vanishes only where fitted risks reach 0 or 1. The
    // parameters of those directions have variances that dwarf the rest.
    const Matrix information = likelihood.information();
    const Vector variances = inverse(with_ridge(information)).diagonal();
    if (variances.maxCoeff() * information.trace() > 1e7) at.unbounded = leading(variances, 1e-4);
  }
  if (!at.unbounded.empty()) at.status = FitStatus::separated;
  return at;
}

FitDiagnosis diagnosis_of(const Design& design, const Summit& summit) {
  const bool whole = design.constant.empty() && design.collinear.empty();
  const bool redundant = summit.status == FitStatus::converged && !whole;
  FitDiagnosis diagnosis{.status = redundant ? FitStatus::redundant_predictors : summit.status,
                         .constant = design.constant,
                         .collinear = design.collinear,
                         .separating = design.predictors_of(summit.unbounded)};
  if (summit.status != FitStatus::not_converged) {
    diagnosis.goodness = {summit.log_likelihood, std::size_t(summit.beta.size())};
  }
  return diagnosis;
}

}  // namespace gynrisk::stats
