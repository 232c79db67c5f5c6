#pragma once

#include <vector>

#include "stats/fitting/newton.hpp"

namespace gynrisk::stats {

/// The likelihood of a logistic regression, which Firth's fit builds on.
class BinaryLikelihood : public Likelihood {
 public:
  explicit BinaryLikelihood(const LogisticProblem& problem);

  [[nodiscard]] const Design& design() const { return design_; }
  [[nodiscard]] bool has_both_outcomes() const;
  /// The given coefficients if there are any, and then the fit without predictors.
  [[nodiscard]] std::vector<Vector> starts(Values given) const;
  [[nodiscard]] LogisticFit fit_at(const Summit& summit) const;

  double move_to(const Vector& beta) override;
  [[nodiscard]] Vector gradient() const override;
  [[nodiscard]] Matrix information() const override;
  [[nodiscard]] Vector gains(const Vector& step) const override;
  [[nodiscard]] Values remoteness() const override { return design_.remoteness; }
  [[nodiscard]] double of_guessing() const override { return design_.weight.sum() * std::log(0.5); }

 protected:
  Design design_;
  Vector sign_;  // 1 for an event, -1 otherwise
  Vector offset_;
  // The log odds of each row's own outcome, and the derivatives in the log odds of the event.
  Vector margin_;
  Vector slope_;
  Vector curvature_;
};

}  // namespace gynrisk::stats
