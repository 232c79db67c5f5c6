#pragma once

#include <functional>

#include "stats/fitting/logistic.hpp"
#include "stats/regression/columns.hpp"
#include "stats/regression/multinomial.hpp"

namespace gynrisk::stats {

/// Fits the model of the given columns, always on the same rows. Tests and selection take one, and
/// so serve binary and multinomial models alike. A separated model counts with its likelihood's
/// limit: the strongest predictor is not lost for being perfect.
using Fitter = std::function<Goodness(const Indices& columns)>;

// The problem's data must outlive the fitter, which throws Error `one_outcome` or `not_converged`.
// It fits no model twice.

/// Each fit starts from the model that was last asked for, so ask for neighbours in turn.
Fitter fitter_of(const LogisticProblem& problem);
Fitter fitter_of(const MultinomialProblem& problem);

}  // namespace gynrisk::stats
