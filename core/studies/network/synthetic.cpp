#include "studies/network/synthetic.hpp"

#include <algorithm>
#include <cmath>

#include "bayes/learning/sampling.hpp"
#include "text/numbers.hpp"

namespace gynrisk::network_study {
namespace {

std::string draw_measurement(const std::vector<double>& cuts, std::size_t state, double step,
                             stats::Random& random) {
  const auto width = [&](std::size_t at) {
    return cuts.size() > 1 ? cuts[at + 1] - cuts[at] : std::max(std::abs(cuts[0]), 1.0);
  };
  const double floor = cuts[0] > 0 ? cuts[0] / 5 : -HUGE_VAL;
  const double low = state > 0 ? cuts[state - 1] : std::max(cuts[0] - width(0), floor);
  const double high = state < cuts.size() ? cuts[state] : cuts.back() + width(cuts.size() - 2);
  const double first = std::ceil(low / step - 1e-9);
  const double steps = std::ceil(high / step - 1e-9) - first;
  return text::plain(steps < 1 ? low : (first + std::floor(random.uniform() * steps)) * step);
}

}  // namespace

text::Json synthetic_rows(const NetworkModel& model, const findings::Catalogue& catalogue,
                          std::uint32_t count, std::uint64_t seed) {
  const auto cases = bayes::sample(model.network(), count, seed);
  std::vector<double> steps;
  for (const auto& node : model.nodes) {
    const auto finding = catalogue.find(node.finding);
    steps.push_back(finding ? catalogue[*finding].step : 0.01);
  }
  stats::Random random(~seed);
  text::Json rows;
  rows.push(text::Json::list(model.nodes, [](const auto& node) { return node.name; }));
  for (std::size_t row = 0; row < count; ++row) {
    text::Json cells;
    for (std::size_t at = 0; at < model.nodes.size(); ++at) {
      const auto& node = model.nodes[at];
      const auto state = cases.column(at)[row];
      cells.push(node.cuts.empty() ? node.states[state]
                                   : draw_measurement(node.cuts, state, steps[at], random));
    }
    rows.push(cells);
  }
  return rows;
}

}  // namespace gynrisk::network_study
