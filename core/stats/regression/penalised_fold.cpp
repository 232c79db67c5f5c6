#include "stats/regression/penalised_fold.hpp"

#include <algorithm>
#include <cmath>

#include "stats/distributions.hpp"

namespace gynrisk::stats {

// A fold gives only a deviance, whose standard error is far above what glmnet's tolerance leaves.
constexpr double fold_tolerance = 1e-7;

PenalisedFold::PenalisedFold(const LassoProblem& problem, const Split& fold, Penalty penalty)
    : solver_(problem, fold.training, fold_tolerance, penalty),
      outcomes_(picked(problem.outcomes, fold.test)) {
  require(!fold.test.empty(), "the number of a fold's rows", 0, "at least 1");
  tested_.reserve(problem.predictors.size());
  for (const auto predictor : problem.predictors) tested_.push_back(picked(predictor, fold.test));
}

double PenalisedFold::deviance_at(double lambda) {
  const std::vector<Values> columns(tested_.begin(), tested_.end());
  const auto log_odds =
      linear_predictor(solver_.solve(lambda).coefficients, columns, outcomes_.size());
  const double surest = -logit(1e-5);
  double sum = 0;
  for (std::size_t i = 0; i < outcomes_.size(); ++i) {
    const double against = outcomes_[i] == 1 ? -log_odds[i] : log_odds[i];
    sum += std::log(1 + std::exp(std::clamp(against, -surest, surest)));
  }
  return 2 * sum / double(outcomes_.size());
}

}  // namespace gynrisk::stats
