#include "assessment/estimates.hpp"

#include <algorithm>
#include <cmath>

#include "threshold.hpp"

namespace gynrisk::assessment {
namespace {

double odds(double probability) {
  const double held = std::clamp(probability, 0.001, 0.999);
  return held / (1 - held);
}

Gap gap_beyond(double ratio, double factor) {
  if (round_for_threshold(ratio) > factor) return Gap::higher;
  return round_for_threshold(ratio * factor) < 1 ? Gap::lower : Gap::close;
}

}  // namespace

double odds_ratio(Estimate estimate) { return odds(estimate.given) / odds(estimate.risk); }

Gap gap_of(double odds_ratio) { return gap_beyond(odds_ratio, 2); }

bool straddles(Estimate estimate, double threshold) {
  return (round_for_threshold(estimate.given) >= threshold) !=
         (round_for_threshold(estimate.risk) >= threshold);
}

Calibration calibration_of(std::span<const Estimate> estimates) {
  double risks = 0;
  double givens = 0;
  double squares = 0;
  double products = 0;
  for (const auto& estimate : estimates) {
    const double risk = std::log(odds(estimate.risk));
    const double given = std::log(odds(estimate.given));
    risks += risk;
    givens += given;
    squares += risk * risk;
    products += risk * given;
  }
  const auto count = static_cast<double>(estimates.size());
  Calibration calibration{std::exp((givens - risks) / count)};
  squares -= risks * risks / count;
  if (count < 3 || squares < 1) return calibration;
  calibration.slope = (products - risks * givens / count) / squares;
  calibration.spread = gap_beyond(*calibration.slope, 1.5);
  return calibration;
}

}  // namespace gynrisk::assessment
