#pragma once

#include <optional>

#include "scoring/scores.hpp"

// How sure a risk is, from the covariance of the coefficients that give it.
namespace gynrisk::scoring {

/// A 95% interval of a risk.
struct RiskInterval {
  double low;
  double high;

  /// Whether some of it is under the threshold, and some has reached it.
  [[nodiscard]] bool spans(double threshold) const;
  bool operator==(const RiskInterval&) const = default;
};

/// Drops the fits whose probabilities are not simply added up in the risk, as a recalibrated
/// parent's are not, and marks the outcomes that are.
void keep_fits_of_risk(Computation& computation, const expression::Program& program);

/// logistic(L ± 1.96 √(g′Vg)), where L is the logit of the risk and g its gradient in the
/// coefficients. For a logistic fit that is logistic(x′b ± 1.96 √(x′Vx)). For a multinomial one it
/// is the delta method: an outcome's part of g is x times its share of the risk, or minus its share
/// of the rest. Nothing unless one fit gives this row's risk.
std::optional<RiskInterval> interval_of(const Model& model, const Scores& scores, std::size_t row);

}  // namespace gynrisk::scoring
