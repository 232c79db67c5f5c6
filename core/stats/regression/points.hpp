#pragma once

#include <optional>
#include <vector>

#include "stats/discrimination/cut_offs.hpp"
#include "stats/fitting/logistic.hpp"
#include "stats/regression/columns.hpp"

namespace gynrisk::stats {

struct PointsScore {
  /// The log odds that one point stands for.
  double unit;
  /// Whole points for each unit of each predictor: its coefficient over `unit`, rounded.
  std::vector<double> points;
  /// Each row's score.
  std::vector<double> totals;
  /// The log odds of a total, fitted again since rounding moves it. Empty if that has no fit.
  std::optional<LogisticModel> risk;
  /// At every total that occurs, rising.
  std::vector<OperatingPoint> cut_offs;
  double model_auc;
  double auc;

  [[nodiscard]] double auc_lost() const { return model_auc - auc; }
};

/// Whole points in proportion to the coefficients (Sullivan 2004), which come intercept first.
/// Predictors should be yes or no, or levels. Without a `unit` the weakest predictor gets 1 point,
/// unless the strongest would then pass 10, which it gets instead.
PointsScore points_score(Values coefficients, Columns predictors, Outcomes outcomes,
                         std::optional<double> unit = std::nullopt);

}  // namespace gynrisk::stats
