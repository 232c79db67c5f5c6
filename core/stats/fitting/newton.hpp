#pragma once

#include <cmath>
#include <vector>

#include "stats/fitting/design.hpp"
#include "stats/fitting/logistic.hpp"

namespace gynrisk::stats {

/// A log likelihood over standardised parameters, which keeps the point where it was last
/// evaluated.
class Likelihood {
 public:
  virtual ~Likelihood() = default;

  /// Makes these parameters the current point, and returns the log likelihood there.
  virtual double move_to(const Vector& beta) = 0;
  [[nodiscard]] virtual Vector gradient() const = 0;
  /// Minus the second derivatives. Only the lower triangle is read.
  [[nodiscard]] virtual Matrix information() const = 0;
  /// How a step changes the log odds of each row's own outcome against each other outcome.
  [[nodiscard]] virtual Vector gains(const Vector& step) const = 0;
  /// As Design's, for each row. Empty if no row is remote.
  [[nodiscard]] virtual Values remoteness() const { return {}; }
  /// The log likelihood that a start must beat to be taken.
  [[nodiscard]] virtual double of_guessing() const { return -HUGE_VAL; }
  /// Whether a maximum exists whatever the data, as under a penalty.
  [[nodiscard]] virtual bool always_peaks() const { return false; }
};

struct Summit {
  /// `converged`, `separated` or `not_converged`.
  FitStatus status;
  Vector beta;
  /// The maximum log likelihood or, under separation, its limit.
  double log_likelihood;
  /// The inverse of the information, when converged.
  Matrix covariance;
  /// Under separation, the parameters that grow without limit.
  std::vector<Index> unbounded;
};

/// Newton's method with step halving, from the first start that beats guessing, or else the last.
/// It has converged when a step would move no row's log odds by `last_step`, which never happens
/// under separation.
Summit maximise(Likelihood& likelihood, const std::vector<Vector>& starts,
                double last_step = exact_fit);

/// The diagnosis of a fit, from its design and the result of `maximise`.
FitDiagnosis diagnosis_of(const Design& design, const Summit& summit);

}  // namespace gynrisk::stats
