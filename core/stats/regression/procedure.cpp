#include "stats/regression/procedure.hpp"

#include <array>

#include "error.hpp"
#include "stats/discrimination/roc.hpp"

namespace gynrisk::stats {

std::optional<Prediction> attempt(const Procedure& procedure, const Rows& training,
                                  std::size_t table_rows, Random& random) {
  try {
    auto prediction = procedure(training, random);
    if (prediction) require_column("the log odds", prediction->log_odds, table_rows);
    return prediction;
  } catch (const Error& error) {
    const auto& code = error.code();
    if (code != "one_outcome" && code != "too_few_events" && code != "not_converged") throw;
    return std::nullopt;
  }
}

std::optional<double> c_statistic(Values log_odds, Outcomes outcomes) {
  const auto events = std::ranges::count(outcomes, 1);
  if (events == 0 || events == std::ssize(outcomes)) return std::nullopt;
  return Roc(log_odds, outcomes).auc();
}

std::optional<double> calibration_slope(Values log_odds, Outcomes outcomes, double last_step) {
  constexpr std::array calibrated{0.0, 1.0};
  const auto fit = fit_logistic({.outcomes = outcomes,
                                 .predictors = {&log_odds, 1},
                                 .start = calibrated,
                                 .last_step = last_step});
  if (fit.status != FitStatus::converged) return std::nullopt;
  return fit.model->coefficients[1];
}

std::optional<Performance> performance_of(Values log_odds, Outcomes outcomes) {
  return c_statistic(log_odds, outcomes).transform([&](double c) {
    return Performance{c, calibration_slope(log_odds, outcomes)};
  });
}

void count_selected(std::vector<std::size_t>& times, const Indices& selected) {
  for (const auto index : selected) {
    if (index >= times.size()) times.resize(index + 1);
    ++times[index];
  }
}

}  // namespace gynrisk::stats
