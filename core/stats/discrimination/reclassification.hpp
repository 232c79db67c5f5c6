#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "stats/contingency_table.hpp"
#include "stats/estimate.hpp"
#include "stats/guards.hpp"

namespace gynrisk::stats {

/// Scores, and the rising edges that cut them into categories. A score at an edge is in the
/// category above it; both are compared after `round_for_threshold`.
struct Categorised {
  Values scores;
  Values edges;
};

/// The three quartiles, as edges. Where ties make two the same, the category between is empty.
std::vector<double> quartile_edges(Values scores);

/// Patients by their old category (row) and their new one (column).
struct Reclassification {
  ContingencyTable events;
  ContingencyTable non_events;
};

/// The two scores are for the same rows. Their edges may differ, but not in number.
Reclassification reclassify(Categorised before, Categorised after, Outcomes outcomes);

/// The net reclassification improvement, with Wald's intervals as in Hmisc::improveProb. Among n
/// patients of whom b move the right way and w the wrong way, the part is (b - w) / n, with
/// variance (b + w) / n^2 - (b - w)^2 / n^3. Up is right for an event, and down for a non-event.
struct Nri {
  Estimate events;
  Estimate non_events;
  /// The sum of the two, from -2 to 2.
  Estimate total;
};

/// Empty unless both outcomes occur. Where nobody moves, there is no interval.
std::optional<Nri> net_reclassification(const Reclassification& tables);

}  // namespace gynrisk::stats
