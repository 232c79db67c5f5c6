#pragma once

#include <optional>
#include <vector>

#include "findings/examination.hpp"
#include "scoring/model.hpp"
#include "scoring/scores.hpp"

namespace gynrisk::scoring {

/// A change to one recorded finding that changes the band.
struct TippingPoint {
  std::size_t finding;
  double value;
  /// Null where the band would then depend on findings that are not recorded.
  const Band* band;
};

/// Each other answer to a choice that gives another band, and for each measurement the nearest
/// multiple of its step, above and below, that does.
///
/// The first `steps_tried_singly` steps each way are all tried, so a band that is entered and left
/// again is found. Beyond them the search strides by 1% and then goes back over the last stride. It
/// ends at a contradiction, at the edge of the population, or at the finding's limit.
std::vector<TippingPoint> tipping_points(const Model& model,
                                         const findings::Examination& examination);

inline constexpr double steps_tried_singly = 1'000;

}  // namespace gynrisk::scoring
