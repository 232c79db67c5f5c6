#include "stats/calibration/brier.hpp"

namespace gynrisk::stats {

double brier_score(Values risks, Outcomes outcomes) {
  require_risks(risks, outcomes);
  double squares = 0;
  for (std::size_t row = 0; row < risks.size(); ++row) {
    const double error = risks[row] - outcomes[row];
    squares += error * error;
  }
  return squares / double(risks.size());
}

}  // namespace gynrisk::stats
