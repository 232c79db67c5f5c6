#include "stats/discrimination/cut_offs.hpp"

#include <algorithm>
#include <cmath>

#include "threshold.hpp"

namespace gynrisk::stats {
namespace {

// The point that calls positive every rank from this one up; one past the last calls nobody.
OperatingPoint split(const Roc& roc, std::size_t rank, double cut_off) {
  const auto all = roc.total();
  const auto negative = roc.below(rank);
  const TwoByTwo table{.true_positives = all.events - negative.events,
                       .false_positives = all.non_events - negative.non_events,
                       .false_negatives = negative.events,
                       .true_negatives = negative.non_events};
  return {cut_off, table, double(table.true_positives) / all.events,
          double(table.true_negatives) / all.non_events};
}

}  // namespace

OperatingPoint at_cut_off(const Roc& roc, double cut_off) {
  require_finite("the cut-off", {&cut_off, 1});
  const auto scores = roc.scores();
  const auto first =
      std::ranges::lower_bound(scores, round_for_threshold(cut_off), {}, round_for_threshold);
  return split(roc, first - scores.begin(), cut_off);
}

OperatingPoint at_rank(const Roc& roc, std::size_t rank) {
  require(rank < roc.scores().size(), "a rank", double(rank), "under the number of scores");
  return split(roc, rank, roc.scores()[rank]);
}

std::vector<OperatingPoint> all_cut_offs(const Roc& roc) {
  std::vector<OperatingPoint> points(roc.scores().size());
  for (std::size_t rank = 0; rank < points.size(); ++rank) points[rank] = at_rank(roc, rank);
  return points;
}

OperatingPoint youden(const Roc& roc) {
  // The index times the number of pairs: a whole number, so that equal indices compare equal.
  const auto index = [&](std::size_t rank) {
    return std::int64_t(roc.below(rank).non_events) * roc.total().events -
           std::int64_t(roc.below(rank).events) * roc.total().non_events;
  };
  std::size_t best = 0;
  for (std::size_t rank = 1; rank < roc.scores().size(); ++rank) {
    if (index(rank) > index(best)) best = rank;
  }
  return at_rank(roc, best);
}

FixedSpecificity sensitivity_at_specificity(const Roc& roc, double specificity) {
  require_probability("the specificity", specificity);
  const double needed = round_for_threshold(specificity * roc.total().non_events);
  std::size_t rank = 0;
  while (roc.below(rank).non_events < needed) ++rank;

  // The curve passes the specificity part of the way through the rank before.
  double found = roc.total().events - roc.below(rank).events;
  if (const double excess = roc.below(rank).non_events - needed; excess > 0) {
    found += roc.at(rank - 1).events * excess / roc.at(rank - 1).non_events;
  }
  return {found / roc.total().events,
          rank < roc.scores().size() ? std::optional(at_rank(roc, rank)) : std::nullopt};
}

}  // namespace gynrisk::stats
