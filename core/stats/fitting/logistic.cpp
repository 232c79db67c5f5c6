#include "stats/fitting/logistic.hpp"

#include <algorithm>
#include <cmath>

#include "stats/distributions.hpp"
#include "stats/fitting/binary_likelihood.hpp"
#include "stats/fitting/cross_products.hpp"
#include "stats/fitting/exponential.hpp"

namespace gynrisk::stats {

namespace {

// For probabilities of a half or more. A block of them cannot underflow when multiplied, so one
// logarithm serves for a block whose rows weigh the same.
double sum_of_logs(const Vector& probabilities, const Vector& weights) {
  constexpr Index block = 64;
  double sum = 0;
  for (Index first = 0; first < weights.size(); first += block) {
    const Index count = std::min(block, weights.size() - first);
    const auto own = probabilities.segment(first, count).array();
    const auto weight = weights.segment(first, count).array();
    sum += (weight - weight[0]).square().sum() == 0 ? weight[0] * std::log(own.prod())
                                                    : (weight * own.log()).sum();
  }
  return sum;
}

// In terms of the less likely outcome, so that a probability near 1 loses no digits. A plain loop
// over arrays that cannot overlap becomes SIMD.
void set_derivatives(Index rows, const double* margin, const double* sign, const double* weight,
                     double* __restrict likelier, double* __restrict slope,
                     double* __restrict curvature) {
  for (Index row = 0; row < rows; ++row) {
    const double odds = exp_of_minus(std::abs(margin[row]));
    likelier[row] = 1 / (1 + odds);
    const double weighted = weight[row] * likelier[row];
    curvature[row] = weighted * odds * likelier[row];
    slope[row] = weighted * sign[row] * (margin[row] > 0 ? odds : 1);
  }
}

// x'b with the variance x'Vx, where x is `intercept` and then the predictors.
Estimate combination(const LogisticModel& model, double intercept, Values predictors) {
  const auto terms = model.coefficients.size();
  require_length("predictors", predictors.size(), terms - 1);
  require_finite("a predictor", predictors);
  const auto x = [&](std::size_t term) { return term == 0 ? intercept : predictors[term - 1]; };
  double value = 0;
  double variance = 0;
  for (std::size_t i = 0; i < terms; ++i) {
    value += model.coefficients[i] * x(i);
    for (std::size_t j = 0; j < terms && x(i) != 0 && !model.covariance.empty(); ++j)
      variance += x(i) * model.covariance[i * terms + j] * x(j);
  }
  return wald(value, std::sqrt(std::fmax(variance, 0)));
}

}  // namespace

BinaryLikelihood::BinaryLikelihood(const LogisticProblem& problem)
    : design_(problem.outcomes.size(), problem.predictors, problem.weights) {
  const auto& [outcomes, predictors, offset, weights, start, last_step] = problem;
  require_outcomes(outcomes, outcomes.size());
  if (!offset.empty()) require_column("the offset", offset, outcomes.size());
  if (!start.empty()) require_column("the start", start, predictors.size() + 1);
  sign_ = design_.gathered([&](auto row) { return 2.0 * outcomes[row] - 1; });
  offset_ = design_.gathered([&](auto row) { return offset.empty() ? 0 : offset[row]; });
}

bool BinaryLikelihood::has_both_outcomes() const {
  return std::abs(sign_.sum()) < double(sign_.size());
}

std::vector<Vector> BinaryLikelihood::starts(Values given) const {
  const double total = design_.weight.sum();
  Vector plain = Vector::Zero(design_.x.cols());
  plain[0] =
      logit((1 + design_.weight.dot(sign_) / total) / 2) - design_.weight.dot(offset_) / total;
  if (given.empty()) return {plain};

  Vector warm(plain.size());
  warm[0] = given[0];
  for (Index j = 1; const auto& [predictor, mean, scale] : design_.columns) {
    warm[0] += given[predictor + 1] * mean;
    warm[j++] = given[predictor + 1] * scale;
  }
  return {warm, plain};
}

LogisticFit BinaryLikelihood::fit_at(const Summit& summit) const {
  LogisticFit fit{diagnosis_of(design_, summit)};
  if (summit.status == FitStatus::converged) {
    fit.model = {design_.coefficients(summit.beta), design_.covariance(summit.covariance),
                 summit.log_likelihood};
  }
  return fit;
}

double BinaryLikelihood::move_to(const Vector& beta) {
  margin_.noalias() = design_.x * beta;
  margin_ = sign_.cwiseProduct(margin_ + offset_);
  const Index rows = margin_.size();
  Vector likelier(rows);
  slope_.resize(rows);
  curvature_.resize(rows);
  set_derivatives(rows, margin_.data(), sign_.data(), design_.weight.data(), likelier.data(),
                  slope_.data(), curvature_.data());
  return sum_of_logs(likelier, design_.weight) + design_.weight.dot(margin_.cwiseMin(0));
}

Vector BinaryLikelihood::gradient() const { return design_.x.transpose() * slope_; }

Matrix BinaryLikelihood::information() const { return cross_products(design_.x, curvature_); }

Vector BinaryLikelihood::gains(const Vector& step) const {
  Vector shift = design_.x * step;
  shift.array() *= sign_.array();
  return shift;
}

namespace {

// A fit to a few of very many rows costs little, and starts the whole fit near its peak.
std::vector<double> rough_coefficients(LogisticProblem problem) {
  constexpr std::size_t many = 20'000;
  constexpr std::size_t one_in = 23;
  if (problem.outcomes.size() < many || !problem.weights.empty()) return {};
  std::vector<double> weights(problem.outcomes.size());
  for (std::size_t row = 0; row < weights.size(); row += one_in) weights[row] = 1;
  problem.weights = weights;
  problem.last_step = resample_fit;
  const auto fit = fit_logistic(problem);
  return fit.model ? fit.model->coefficients : std::vector<double>();
}

}  // namespace

LogisticFit fit_logistic(const LogisticProblem& problem) {
  BinaryLikelihood likelihood(problem);
  if (!likelihood.has_both_outcomes()) return {{.status = FitStatus::one_outcome}};
  const auto starts = problem.start.empty() ? likelihood.starts(rough_coefficients(problem))
                                            : likelihood.starts(problem.start);
  return likelihood.fit_at(maximise(likelihood, starts, problem.last_step));
}

Estimate LogisticModel::coefficient(std::size_t term) const {
  const auto terms = coefficients.size();
  require(term < terms, "a term", double(term), "under the number of coefficients");
  const double variance = covariance.empty() ? 0 : covariance[term * terms + term];
  if (variance == 0) return {.value = coefficients[term]};
  return wald(coefficients[term], std::sqrt(variance));
}

Estimate LogisticModel::log_odds(Values predictors) const {
  return combination(*this, 1, predictors);
}

Estimate LogisticModel::contrast(Values differences) const {
  return combination(*this, 0, differences);
}

}  // namespace gynrisk::stats
