#pragma once

#include <vector>

#include "stats/regression/penalised_solver.hpp"

namespace gynrisk::stats {

/// One fold of a penalised fit's cross-validation. It standardises its own training rows.
class PenalisedFold {
 public:
  PenalisedFold(const LassoProblem& problem, const Split& fold, Penalty penalty);

  /// The mean deviance of the held-out rows. Each penalty must be under the one before. As in
  /// cv.glmnet, a risk counts as no nearer to 0 or 1 than 1e-5.
  double deviance_at(double lambda);

 private:
  PenalisedSolver solver_;
  std::vector<std::uint8_t> outcomes_;
  std::vector<std::vector<double>> tested_;
};

}  // namespace gynrisk::stats
