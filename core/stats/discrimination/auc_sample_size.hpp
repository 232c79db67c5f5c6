#pragma once

#include <optional>

#include "stats/discrimination/roc.hpp"

namespace gynrisk::stats {

struct StudyAim {
  /// The difference in AUC to be shown; by default the one that was observed.
  std::optional<double> difference;
  double power = 0.8;
  /// The two-sided significance level.
  double alpha = 0.05;
};

/// Each is rounded up to a whole number of patients.
struct SampleSize {
  double events;
  double non_events;
};

/// The patients that DeLong's paired test would need, with the same mix of outcomes as this pilot.
/// The variance of the difference falls in proportion to size, so the pilot must grow by
///   ((z(1 - alpha / 2) + z(power)) x SE / difference)^2.
/// It is the same whichever score comes first. Empty when the difference or its SE is 0 or unknown.
std::optional<SampleSize> auc_sample_size(const Roc& first, const Roc& second, StudyAim aim = {});

}  // namespace gynrisk::stats
