#include "stats/calibration/calibration_curve.hpp"

#include <algorithm>
#include <cmath>

#include "stats/distributions.hpp"
#include "stats/fitting/spline.hpp"
#include "stats/summary.hpp"

namespace gynrisk::stats {
namespace {

// With two knots a restricted cubic spline is a straight line.
constexpr std::size_t straight = 2;

std::size_t affordable_knots(Outcomes outcomes) {
  const auto rarer = std::min(std::ranges::count(outcomes, 0), std::ranges::count(outcomes, 1));
  if (rarer >= 100) return 5;
  if (rarer >= 50) return 4;
  return rarer >= 10 ? 3 : straight;
}

}  // namespace

std::optional<LogisticModel> fit_calibration_spline(const LogOdds& risks, Values knots) {
  const auto columns = spline_basis(risks.values, knots);
  const std::vector<Values> predictors(columns.begin(), columns.end());
  const auto fit = fit_logistic({.outcomes = risks.outcomes, .predictors = predictors});
  return fit.status == FitStatus::converged ? fit.model : std::nullopt;
}

Estimate calibrated_log_odds(const LogisticModel& fit, Values knots, double x) {
  std::vector<double> terms(fit.coefficients.size() - 1);
  for (std::size_t term = 0; term < terms.size(); ++term) terms[term] = spline_term(knots, term, x);
  return fit.log_odds(terms);
}

std::optional<CalibrationCurve> calibration_curve(const LogOdds& risks, std::size_t points) {
  require(points >= 2, "the number of points", double(points), "at least 2");
  const auto ascending = sorted(risks.values);
  for (auto count = affordable_knots(risks.outcomes); count >= straight; --count) {
    CalibrationCurve curve;
    if (count > straight) {
      curve.knots = spline_knots(ascending, count);
      if (curve.knots.size() < count) continue;
    }
    const auto model = fit_calibration_spline(risks, curve.knots);
    if (!model) continue;

    const double lowest = ascending.front();
    const double highest = ascending.back();
    for (std::size_t i = 0; i < points; ++i) {
      const double risk =
          std::lerp(inverse_logit(lowest), inverse_logit(highest), double(i) / double(points - 1));
      const double x = std::clamp(logit(risk), lowest, highest);
      curve.points.push_back(
          {inverse_logit(x),
           transformed(calibrated_log_odds(*model, curve.knots, x), inverse_logit)});
    }
    return curve;
  }
  return std::nullopt;
}

}  // namespace gynrisk::stats
