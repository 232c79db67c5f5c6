#pragma once

#include <string>
#include <vector>

#include "expression/formula.hpp"

namespace gynrisk::scoring {

struct LinearOutput {
  /// The outcome, under a softmax link; otherwise empty.
  std::string outcome;
  expression::Ref value;
};

/// What the interval of a risk needs of a logistic or multinomial step.
struct Fit {
  struct Outcome {
    /// Its log odds against the first.
    expression::Ref z;
    expression::Ref probability;
    /// Whether the model's risk names it.
    bool counts = false;
  };

  std::vector<Outcome> outcomes;
  /// The first is the intercept's 1.
  std::vector<expression::Ref> terms;
  /// The lower triangle, row after row. Empty if the step has none.
  std::vector<double> covariance;
};

/// Reads a `linear` step: z = intercept + sum of coefficient x term, through its link. Softmax has
/// a z for each outcome after the first, which is the reference.
std::vector<LinearOutput> read_linear(const text::JsonCursor& place, const expression::Scope& scope,
                                      Fit& fit);

}  // namespace gynrisk::scoring
