#include "stats/discrimination/reclassification.hpp"

#include <algorithm>
#include <cmath>

#include "stats/summary.hpp"
#include "threshold.hpp"

namespace gynrisk::stats {
namespace {

std::vector<std::size_t> categories_of(Categorised given) {
  require_finite("a score", given.scores);
  require_finite("an edge", given.edges);
  std::vector<double> edges;
  for (const double edge : given.edges) {
    edges.push_back(round_for_threshold(edge));
    require(std::ranges::is_sorted(edges), "an edge", edge, "no lower than the one before");
  }
  std::vector<std::size_t> categories(given.scores.size());
  std::ranges::transform(given.scores, categories.begin(), [&](double score) {
    // Rounding is slow, and can only move a score that is all but on an edge.
    const auto is_near = [&](double edge) {
      return std::abs(score - edge) <= 1e-10 * std::abs(edge);
    };
    const double rounded = std::ranges::any_of(edges, is_near) ? round_for_threshold(score) : score;
    return std::ranges::count_if(edges, [&](double edge) { return edge <= rounded; });
  });
  return categories;
}

// `up_is` is 1 where a move up is right, and -1 where it is wrong.
std::optional<Estimate> net_share_moved(const ContingencyTable& table, double up_is) {
  const auto totals = margins(table);
  require_length("new categories", totals.columns.size(), totals.rows.size());
  if (totals.total == 0) return std::nullopt;
  double net = 0;
  double moved = 0;
  for (std::size_t low = 0; low < table.size(); ++low) {
    for (auto high = low + 1; high < table.size(); ++high) {
      net += up_is * (double(table[low][high]) - table[high][low]);
      moved += double(table[low][high]) + table[high][low];
    }
  }
  const auto n = double(totals.total);
  return clipped(wald(net / n, std::sqrt((moved * n - net * net) / n) / n), {-1, 1});
}

}  // namespace

std::vector<double> quartile_edges(Values scores) {
  const auto ascending = sorted(scores);
  return {quantile(ascending, 0.25), quantile(ascending, 0.5), quantile(ascending, 0.75)};
}

Reclassification reclassify(Categorised before, Categorised after, Outcomes outcomes) {
  require_length("new scores", after.scores.size(), before.scores.size());
  require_length("new edges", after.edges.size(), before.edges.size());
  require_outcomes(outcomes, before.scores.size());
  const auto from = categories_of(before);
  const auto to = categories_of(after);

  const auto categories = before.edges.size() + 1;
  const ContingencyTable empty(categories, std::vector<std::uint32_t>(categories));
  Reclassification tables{empty, empty};
  for (std::size_t row = 0; row < outcomes.size(); ++row) {
    ++(outcomes[row] ? tables.events : tables.non_events)[from[row]][to[row]];
  }
  return tables;
}

std::optional<Nri> net_reclassification(const Reclassification& tables) {
  const auto events = net_share_moved(tables.events, 1);
  const auto non_events = net_share_moved(tables.non_events, -1);
  if (!events || !non_events) return std::nullopt;
  const double error = std::hypot(*events->standard_error, *non_events->standard_error);
  return Nri{*events, *non_events,
             clipped(wald(events->value + non_events->value, error), {-2, 2})};
}

}  // namespace gynrisk::stats
