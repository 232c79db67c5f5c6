#include "stats/fitting/newton.hpp"

#include <Eigen/Cholesky>
#include <cmath>

namespace gynrisk::stats {
namespace {

constexpr int most_iterations = 100;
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

// Returns whether the likelihood is curved in every direction, and so needed no ridge.
bool factorise(const Matrix& information, Cholesky& cholesky) {
  if (cholesky.compute(information).info() == Eigen::Success && cholesky.rcond() >= flat)
    return true;
  cholesky = with_ridge(information);
  return false;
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
// A remote row's gain is scaled down, or the others' losses would pass for rounding beside it.
std::vector<Index> unbounded_along(Values remoteness, const Vector& direction,
                                   const Vector& gains) {
  const auto loses_nowhere = [](const Vector& each) {
    return each.minCoeff() >= -1e-9 * each.maxCoeff();
  };
  if (!loses_nowhere(gains) || !(gains.maxCoeff() > exact_fit)) return {};
  Vector scaled = gains;
  for (Index at = 0; at < gains.size() && !remoteness.empty(); ++at)
    scaled[at] /= remoteness[at / (gains.size() / std::ssize(remoteness))];
  return loses_nowhere(scaled) ? leading(direction.cwiseAbs(), 1e-6) : std::vector<Index>();
}

// The parameters that have no finite best value, judged from where a climb has stopped.
std::vector<Index> unbounded_at(Likelihood& likelihood, const Vector& beta) {
  auto along_beta = unbounded_along(likelihood.remoteness(), beta, likelihood.gains(beta));
  if (!along_beta.empty()) return along_beta;
  // The design has full rank, so information vanishes only where fitted risks reach 0 or 1. The
  // parameters of those directions have variances that dwarf the rest.
  const Matrix information = likelihood.information();
  const Vector variances = inverse(with_ridge(information)).diagonal();
  if (variances.maxCoeff() * information.trace() > 1e7) return leading(variances, 1e-4);
  return {};
}

// A remote row's log odds may run to millions, and can settle only in proportion to their size.
bool has_settled_remotely(const Likelihood& likelihood, const Vector& beta, const Vector& gains,
                          double last_step) {
  return !likelihood.remoteness().empty() &&
         (gains.array().abs() < last_step + exact_fit * likelihood.gains(beta).array().abs()).all();
}

// Takes the step, halved until the likelihood does not fall by more than its rounding. A step that
// moves the log odds as little as 0.001 cannot overshoot, and any fall is rounding.
void climb(Likelihood& likelihood, Vector step, Index terms, double moved, Summit& at) {
  // A sum's rounding grows with the number of its terms.
  const double rounding = moved < 1e-3 ? 1e-6 : std::fmax(1e-12, double(terms) * 0x1p-52);
  const double floor = at.log_likelihood - rounding * (1 + std::abs(at.log_likelihood));
  while (!((at.log_likelihood = likelihood.move_to(at.beta + step)) >= floor)) step /= 2;
  at.beta += step;
}

Summit first_sound(Likelihood& likelihood, const std::vector<Vector>& starts) {
  Summit at{.status = FitStatus::not_converged};
  for (const auto& start : starts) {
    at.beta = start;
    at.log_likelihood = likelihood.move_to(start);
    if (at.log_likelihood > likelihood.of_guessing()) break;
  }
  return at;
}

}  // namespace

Summit maximise(Likelihood& likelihood, const std::vector<Vector>& starts, double last_step) {
  const Values remoteness = likelihood.remoteness();
  Summit at = first_sound(likelihood, starts);
  if (!std::isfinite(at.log_likelihood)) return at;
  Index terms = 0;
  Cholesky cholesky;
  bool curved = false;
  double moved = HUGE_VAL;
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    // A step that was nearly the last has hardly changed the information.
    if (!curved || moved > 5 * last_step) curved = factorise(likelihood.information(), cholesky);
    const Vector gradient = likelihood.gradient();
    const Vector step = cholesky.solve(gradient);
    if (cholesky.info() != Eigen::Success || !step.allFinite()) break;

    if (at.unbounded.empty()) {
      const Vector gains = likelihood.gains(step);
      terms = gains.size();
      moved = gains.cwiseAbs().maxCoeff();
      if (moved < last_step || has_settled_remotely(likelihood, at.beta, gains, last_step)) {
        // Where the likelihood is flat, a small step is rounding error and proves nothing.
        if (!curved) break;
        return {FitStatus::converged, at.beta + step, at.log_likelihood, inverse(cholesky)};
      }
      if (!likelihood.always_peaks() && gains.minCoeff() >= -1e-9 * moved)
        at.unbounded = unbounded_along(remoteness, step, gains);
    }
    // Under separation the climb goes on to the likelihood's limit, which tests of terms need.
    if (!at.unbounded.empty() && gradient.dot(step) < 1e-10) break;
    climb(likelihood, step, terms, moved, at);
  }
  if (likelihood.always_peaks()) return at;

  if (at.unbounded.empty()) at.unbounded = unbounded_at(likelihood, at.beta);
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
