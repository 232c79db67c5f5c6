#pragma once

#include <string>
#include <vector>

#include "studies/regression/nomogram_scales.hpp"

// Finds, in a model's program, the one sum that a nomogram is drawn from.
namespace gynrisk::regression_study {

/// What the total gives. `outcome_odds` are those of one of several outcomes against the reference.
enum class Reading : std::uint8_t { risk, relative_odds, outcome_odds, score };

/// The log odds or the score is `offset + slope * node`. Only a recalibration moves those two.
struct Sum {
  expression::Ref node;
  double offset = 0;
  double slope = 1;
  Reading reading = Reading::risk;
  /// What had to hold of the case for its result to come from this sum.
  std::vector<std::string> conditions;
  /// For `outcome_odds`, positions in the model's outcomes.
  std::size_t outcome = 0;
  std::size_t reference = 0;
  /// The label and name of the model's one earlier sum, such as a Radscore; empty unless it has
  /// exactly one.
  std::string inner;
  std::string inner_step;
};

/// `outcome` is an id or a label; by default, the first but the reference. Throws Error
/// `no_nomogram`, or `unknown_outcome`.
Sum sum_of(const scoring::Model& model, const findings::Examination& examination,
           std::string_view outcome);

}  // namespace gynrisk::regression_study
