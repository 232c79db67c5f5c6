#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "stats/estimate.hpp"
#include "stats/guards.hpp"

namespace gynrisk::stats {

// How far a fit's last step may move a row's log odds. The coefficients are then right to about its
// square, and the covariance to about itself. A resample needs only the coefficients.
inline constexpr double exact_fit = 1e-8;
inline constexpr double resample_fit = 0.02;

/// logit P(event) = offset + b0 + b1 x1 + b2 x2 + ...
struct LogisticProblem {
  Outcomes outcomes;
  /// One column for each predictor. The intercept is implied.
  std::span<const Values> predictors;
  /// Optional: a known part of each row's log odds.
  Values offset;
  /// Optional: how often each row counts, as in a bootstrap sample. 0 leaves it out, as in a fold.
  Values weights;
  /// Optional: coefficients to start from, such as the whole sample's when refitting a resample.
  Values start;
  double last_step = exact_fit;
};

enum class FitStatus {
  converged,
  /// The likelihood has its maximum, but only without the `constant` and `collinear` predictors.
  redundant_predictors,
  /// Predictors part the outcomes, wholly or but for ties: the likelihood has no maximum. Also
  /// when they so nearly do that fitted risks reach 0 or 1 and the maximum is lost in rounding.
  separated,
  /// The rows that count are all events, or none are.
  one_outcome,
  /// The arithmetic broke down, as with an offset of 1e308.
  not_converged,
};

struct LogisticModel {
  /// The intercept, then one for each predictor; 0 for a redundant one.
  std::vector<double> coefficients;
  /// The inverse of the information, row after row in that order; 0 for a redundant predictor.
  /// A penalised fit may have none.
  std::vector<double> covariance;
  double log_likelihood;

  /// A coefficient with Wald's interval; 0 is the intercept. A redundant one has no standard error.
  [[nodiscard]] Estimate coefficient(std::size_t term) const;

  /// The log odds, less any offset, at one value of each predictor.
  [[nodiscard]] Estimate log_odds(Values predictors) const;

  /// The log of the odds ratio between two patients whose predictors differ by these amounts.
  [[nodiscard]] Estimate contrast(Values differences) const;
};

/// How well a model fits, and at what cost: all that a likelihood-ratio test or AIC needs.
struct Goodness {
  /// The maximum, or under separation the limit.
  double log_likelihood;
  /// With intercepts, and without redundant predictors.
  std::size_t parameters;

  [[nodiscard]] double aic() const { return 2 * (double(parameters) - log_likelihood); }
};

struct FitDiagnosis {
  FitStatus status;

  // Indices into the problem's predictors.
  std::vector<std::size_t> constant;
  /// Earlier predictors explain all but 1e-10 of the variance of each of these.
  std::vector<std::size_t> collinear;
  /// Their coefficients grow without limit. When separation is complete, that may be all of them.
  std::vector<std::size_t> separating;

  /// Empty when the status is `one_outcome` or `not_converged`.
  std::optional<Goodness> goodness;
};

struct LogisticFit : FitDiagnosis {
  /// Present only when the status is `converged` or `redundant_predictors`.
  std::optional<LogisticModel> model;
};

/// Maximum likelihood by Newton's method with step halving, as R's glm.
LogisticFit fit_logistic(const LogisticProblem& problem);

}  // namespace gynrisk::stats
