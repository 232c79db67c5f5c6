#include "stats/regression/ridge.hpp"

#include <cmath>
#include <deque>

#include "stats/regression/penalised_fold.hpp"

namespace gynrisk::stats {

std::vector<double> fit_ridge(Outcomes outcomes, Columns predictors, double lambda) {
  require(lambda > 0, "a lambda", lambda, "above 0");
  require_outcomes(outcomes, outcomes.size());
  for (const auto column : predictors) require_column("a predictor", column, outcomes.size());
  return PenalisedSolver({outcomes, predictors}, first_rows(outcomes.size()), 1e-13, Penalty::ridge)
      .solve(lambda)
      .coefficients;
}

RidgePenalty cross_validate_ridge(Outcomes outcomes, Columns predictors,
                                  std::span<const Split> folds) {
  require(folds.size() >= 2, "the number of folds", double(folds.size()), "at least 2");
  std::deque<PenalisedFold> fits;
  for (const auto& fold : folds)
    fits.emplace_back(LassoProblem{outcomes, predictors}, fold, Penalty::ridge);
  RidgePenalty best{0, HUGE_VAL};
  for (int tenths = 20, worse = 0; tenths >= -60 && worse < 2; tenths -= tenths > 0 ? 5 : 1) {
    RidgePenalty tried{std::pow(10, tenths / 10.0), 0};
    for (std::size_t at = 0; at < folds.size(); ++at) {
      const double share = double(folds[at].test.size()) / double(outcomes.size());
      tried.deviance += share * fits[at].deviance_at(tried.lambda);
    }
    worse = tried.deviance < best.deviance ? 0 : worse + 1;
    if (worse == 0) best = tried;
  }
  return best;
}

}  // namespace gynrisk::stats
