#include "stats/fitting/spline.hpp"

#include <algorithm>
#include <cmath>

#include "stats/summary.hpp"

namespace gynrisk::stats {

std::vector<double> spline_knots(Values values, std::size_t count) {
  require(count >= 3 && count <= 7, "the number of knots", double(count), "from 3 to 7");
  const auto ascending = sorted(values);
  const double outer = count == 3 ? 0.1 : count == 7 ? 0.025 : 0.05;
  std::vector<double> knots;
  for (std::size_t k = 0; k < count; ++k) {
    const double knot =
        quantile(ascending, std::lerp(outer, 1 - outer, double(k) / double(count - 1)));
    if (knots.empty() || !is_constant(knots.back(), knot)) knots.push_back(knot);
  }
  return knots;
}

double spline_term(Values knots, std::size_t term, double x) {
  if (term == 0) return x;
  require(term + 1 < knots.size(), "a spline's term", double(term), "under its knots less 1");
  const double own = knots[term - 1];
  const double last = knots.back();
  const double before = knots[knots.size() - 2];
  const auto cube_from = [within = std::min(x, last)](double knot) {
    const double beyond = std::max(within - knot, 0.0);
    return beyond * beyond * beyond;
  };
  const double curved = cube_from(own) - cube_from(before) * ((last - own) / (last - before));
  const double tail = std::max(x - last, 0.0) * (3 * (last - own) * (before - own));
  const double span = last - knots.front();
  return (curved + tail) / (span * span);
}

std::vector<std::vector<double>> spline_basis(Values values, Values knots) {
  require_finite("a value", values);
  require_finite("a knot", knots);
  for (std::size_t k = 1; k < knots.size(); ++k) {
    require(knots[k] > knots[k - 1], "a knot", knots[k], "above the one before");
  }
  std::vector columns(std::max<std::size_t>(knots.size(), 2) - 1,
                      std::vector(values.begin(), values.end()));
  for (std::size_t term = 1; term < columns.size(); ++term) {
    for (double& x : columns[term]) x = spline_term(knots, term, x);
  }
  return columns;
}

}  // namespace gynrisk::stats
