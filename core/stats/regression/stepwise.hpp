#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "stats/regression/terms.hpp"

namespace gynrisk::stats {

struct StepwiseRule {
  /// `forward` and `both` start from the forced terms, and `backward` from every candidate.
  enum class Direction { forward, backward, both };
  /// By likelihood ratio, the weakest term leaves if it fails `p_to_stay`, and otherwise the
  /// strongest enters if it passes `p_to_enter`. By AIC, the best move is made, as in R's step.
  enum class Criterion { likelihood_ratio, aic };

  Direction direction = Direction::both;
  Criterion criterion = Criterion::likelihood_ratio;
  double p_to_enter = 0.05;
  double p_to_stay = 0.05;
};

struct SelectionStep {
  std::size_t term;
  bool entered;
  /// Empty when a term leaves for being redundant.
  std::optional<Test> test;
  /// The AIC of the model after the step.
  double aic;
};

struct Selection {
  /// In order of entry, so the first few are a reduced model. Fit `columns_of` them, and heed that
  /// fit's status: it may be `separated`.
  Indices terms;
  std::vector<SelectionStep> steps;
};

/// Selects among the candidates (such as those from `screen`), with the terms that they need and
/// the forced ones. Of equal moves the earlier term's is made, and no model is visited twice.
Selection stepwise(const Fitter& fitter, Terms terms, const Indices& candidates,
                   const StepwiseRule& rule = {});

}  // namespace gynrisk::stats
