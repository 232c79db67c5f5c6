#include "stats/calibration/decision_curve.hpp"

#include "stats/discrimination/cut_offs.hpp"
#include "threshold.hpp"

namespace gynrisk::stats {
namespace {

std::optional<NetBenefit> net_benefit(const Roc& risks, double threshold) {
  require_probability("a risk threshold", threshold);
  if (threshold == 1) return std::nullopt;
  const auto of_treating = [&](double events, double non_events) {
    return (events - non_events * threshold / (1 - threshold)) / double(risks.ranks().size());
  };
  const auto table = at_cut_off(risks, threshold).table;
  return NetBenefit{of_treating(table.true_positives, table.false_positives),
                    of_treating(risks.total().events, risks.total().non_events)};
}

}  // namespace

std::vector<std::optional<NetBenefit>> decision_curve(const Roc& risks, Values thresholds) {
  require_probability("a risk", risks.scores().front());
  require_probability("a risk", risks.scores().back());
  std::vector<std::optional<NetBenefit>> curve;
  for (const double threshold : thresholds) {
    curve.push_back(net_benefit(risks, round_for_threshold(threshold)));
  }
  return curve;
}

}  // namespace gynrisk::stats
