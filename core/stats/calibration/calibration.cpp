#include "stats/calibration/calibration.hpp"

#include "stats/distributions.hpp"
#include "stats/fitting/logistic.hpp"

namespace gynrisk::stats {

LogOdds log_odds_of(Values risks, Outcomes outcomes) {
  require_risks(risks, outcomes);
  LogOdds result;
  for (std::size_t row = 0; row < risks.size(); ++row) {
    if (risks[row] > 0 && risks[row] < 1) {
      result.values.push_back(logit(risks[row]));
      result.outcomes.push_back(outcomes[row]);
    } else {
      ++result.certain;
      if (risks[row] != outcomes[row]) ++result.certain_and_wrong;
    }
  }
  return result;
}

std::optional<Estimate> calibration_in_the_large(const LogOdds& risks) {
  const auto fit = fit_logistic({.outcomes = risks.outcomes, .offset = risks.values});
  if (fit.status != FitStatus::converged) return std::nullopt;
  return fit.model->coefficient(0);
}

std::optional<CalibrationLine> calibration_line(const LogOdds& risks) {
  const Values predictor = risks.values;
  const auto fit = fit_logistic({.outcomes = risks.outcomes, .predictors = {&predictor, 1}});
  if (fit.status != FitStatus::converged) return std::nullopt;
  return CalibrationLine{fit.model->coefficient(0), fit.model->coefficient(1)};
}

}  // namespace gynrisk::stats
