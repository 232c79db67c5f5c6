#pragma once

#include <memory>

#include "stats/regression/lasso.hpp"

namespace gynrisk::stats {

enum class Penalty : std::uint8_t { lasso, ridge };

/// Follows a penalised fit down a path of penalties, on some of a valid problem's rows.
class PenalisedSolver {
 public:
  /// A solution stands when no coordinate's move would gain `tolerance` of the empty model's loss.
  PenalisedSolver(const LassoProblem& problem, const Rows& rows, double tolerance,
                  Penalty penalty = Penalty::lasso);
  ~PenalisedSolver();

  /// The least penalty at which the LASSO selects nothing.
  [[nodiscard]] double emptying_lambda() const;

  /// Each penalty must be under the one before. Throws Error `not_converged` rather than guess.
  LassoStep solve(double lambda);

 private:
  class Descent;
  std::unique_ptr<Descent> descent_;
};

}  // namespace gynrisk::stats
