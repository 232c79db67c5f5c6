#pragma once

#include <vector>

#include "stats/discrimination/diagnostic_accuracy.hpp"
#include "stats/discrimination/roc.hpp"

namespace gynrisk::stats {

/// A point of the ROC curve. A score at or above the cut-off is positive.
struct OperatingPoint {
  double cut_off;
  TwoByTwo table;
  double sensitivity;
  double specificity;
};

/// The point at a published or chosen cut-off. It and the scores are compared after
/// `round_for_threshold`, so a risk of 0.3 reaches a cut-off of 3 x 0.1.
OperatingPoint at_cut_off(const Roc& roc, double cut_off);

/// The point whose cut-off is the score of that rank. Nothing is rounded.
OperatingPoint at_rank(const Roc& roc, std::size_t rank);

/// The point at every distinct score, rising, from the one that calls everyone positive. With
/// sensitivity 0 at specificity 1 after the last, these are the corners of the ROC curve.
std::vector<OperatingPoint> all_cut_offs(const Roc& roc);

/// The point where Youden's index, sensitivity + specificity - 1, is greatest; of several, the most
/// sensitive. Its accuracy is apparent, since these data chose it.
OperatingPoint youden(const Roc& roc);

struct FixedSpecificity {
  /// The height of the curve, as pROC's coords. Across a tie it is interpolated, and then no
  /// cut-off gives it.
  double sensitivity;
  /// The lowest cut-off that reaches the specificity. Empty if not even the highest score does.
  std::optional<OperatingPoint> reached_at;
};

FixedSpecificity sensitivity_at_specificity(const Roc& roc, double specificity);

}  // namespace gynrisk::stats
