#include "stats/calibration/net_benefit.hpp"

#include <cmath>

#include "stats/guards.hpp"

namespace gynrisk::stats {

Estimate net_benefit_difference(Discordance events, Discordance non_events, double threshold) {
  require(threshold >= 0 && threshold < 1, "the threshold", threshold, "from 0 and under 1");
  const double harm = threshold / (1 - threshold);
  const double n = double(events.patients) + non_events.patients;
  const double mean = (events.net() + harm * non_events.net()) / n;
  const double squares = (events.both_ways() + harm * harm * non_events.both_ways()) / n;
  return wald(mean, std::sqrt(std::fmax(squares - mean * mean, 0) / n));
}

Estimate net_benefit(const TwoByTwo& table, double threshold) {
  const auto [tp, fp, fn, tn] = table;
  return net_benefit_difference({tp, 0, tp + fn}, {0, fp, fp + tn}, threshold);
}

Estimate gain_over_treating_all(const TwoByTwo& table, double threshold) {
  const auto [tp, fp, fn, tn] = table;
  return net_benefit_difference({0, fn, tp + fn}, {tn, 0, fp + tn}, threshold);
}

}  // namespace gynrisk::stats
