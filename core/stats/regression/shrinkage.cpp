#include "stats/regression/shrinkage.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "error.hpp"
#include "stats/calibration/calibration.hpp"

namespace gynrisk::stats {

double heuristic_shrinkage(Values log_odds, Outcomes outcomes, std::size_t parameters) {
  require_outcomes(outcomes, log_odds.size());
  const double rate = double(std::ranges::count(outcomes, 1)) / double(outcomes.size());
  double gain = 0;
  for (std::size_t row = 0; row < outcomes.size(); ++row) {
    const double margin = outcomes[row] == 1 ? log_odds[row] : -log_odds[row];
    gain += std::min(margin, 0.0) - std::log1p(std::exp(-std::abs(margin))) -
            std::log(outcomes[row] == 1 ? rate : 1 - rate);
  }
  return gain > 0 ? 1 - double(parameters) / (2 * gain) : 0;
}

double shift_after_shrinking(Values log_odds, Outcomes outcomes, double factor) {
  LogOdds shrunken{{log_odds.begin(), log_odds.end()}, {outcomes.begin(), outcomes.end()}};
  for (double& value : shrunken.values) value *= factor;
  const auto shift = calibration_in_the_large(shrunken);
  if (!shift) throw Error("not_converged", "The shrunken model's intercept could not be fitted.");
  return shift->value;
}

}  // namespace gynrisk::stats
