#pragma once

#include <optional>

#include "stats/fitting/logistic.hpp"
#include "stats/regression/columns.hpp"

namespace gynrisk::stats {

/// Maximises log L + log det(information) / 2 (Firth 1993), which has a maximum under separation
/// too. The covariance is the inverse of the unpenalised information, as in brglm2. The log
/// likelihood is the unpenalised one, and there is no `goodness`: the penalties of two models do
/// not compare, so test with `firth_test`.
LogisticFit fit_firth(const LogisticProblem& problem);

/// A predictor's coefficient with the interval of the profile penalised likelihood (Heinze and
/// Schemper 2002). Wald's is far off under separation. Empty if the predictor is redundant. The
/// interval is empty if the profile jumps across its limit, as it can with a handful of patients.
std::optional<Estimate> firth_coefficient(const LogisticProblem& problem, std::size_t predictor);

/// The penalised likelihood-ratio test that these predictors' coefficients are all 0, under the
/// whole model's penalty. Empty if they are all redundant.
std::optional<Test> firth_test(const LogisticProblem& problem, const Indices& predictors);

}  // namespace gynrisk::stats
