#include "bayes/learning/credible_interval.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "stats/distributions.hpp"
#include "stats/random.hpp"
#include "stats/summary.hpp"

namespace gynrisk::bayes {
namespace {

/// About a second of work, in entries of a junction tree. Drawing an entry costs as much as 20.
constexpr double work_on_draws = 1e8;
constexpr double cost_of_drawing = 20;
constexpr double least_cases_of_entry = 0.5;

/// The logarithm of a Gamma(shape, 1) draw, by Marsaglia and Tsang's method.
double log_gamma_draw(double shape, stats::Random& random) {
  const auto above_zero = [&] { return std::max(random.uniform(), 0x1p-53); };
  const double d = shape + (shape < 1 ? 1 : 0) - 1.0 / 3;
  while (true) {
    const double x = stats::normal_quantile(above_zero());
    const double root = 1 + x / std::sqrt(9 * d);
    const double v = root * root * root;
    if (v <= 0 || std::log(above_zero()) >= x * x / 2 + d - d * v + d * std::log(v)) continue;
    return std::log(d * v) + (shape < 1 ? std::log(above_zero()) / shape : 0);
  }
}

/// Replaces a row with a draw from Dirichlet(cases x row). A positive entry stays positive.
void redraw(std::span<double> row, double cases, stats::Random& random) {
  for (double& entry : row)
    entry = entry > 0 ? log_gamma_draw(std::max(cases * entry, least_cases_of_entry), random)
                      : -HUGE_VAL;
  const double greatest = std::ranges::max(row);
  double sum = 0;
  for (double& entry : row)
    sum += entry = std::isinf(entry) ? 0 : std::exp(std::max(entry - greatest, -650.0));
  for (double& entry : row) entry /= sum;
}

Network redrawn(const Part& part, const Fitted& fitted, stats::Random& random) {
  std::vector<Node> nodes = part.network.nodes();
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    const auto& support = fitted.support[part.nodes[at]];
    const bool has_filled = !fitted.filled.empty() && !fitted.filled[part.nodes[at]].empty();
    const std::size_t width = nodes[at].states.size();
    for (std::size_t row = 0; !support.empty() && row < part.rows[at].size(); ++row) {
      const auto [prior, data] = support[part.rows[at][row]];
      const double filled = has_filled ? fitted.filled[part.nodes[at]][part.rows[at][row]] : 0;
      if (prior + data > 0)
        redraw(std::span(nodes[at].table).subspan(row * width, width), prior + data - filled,
               random);
    }
  }
  return Network(std::move(nodes));
}

}  // namespace

CredibleInterval credible_interval(const Fitted& fitted, Event event, Evidence evidence,
                                   std::uint64_t seed) {
  const Part part = relevant_part(fitted.network, std::array{event.node}, evidence);
  const std::size_t target = std::ranges::find(part.nodes, event.node) - part.nodes.begin();
  const auto tree_of = [](const Network& network) {
    return JunctionTree(network, JunctionTree::max_entries, 1);
  };
  auto cost = double(tree_of(part.network).size());
  std::vector<std::size_t> fixed;
  for (std::size_t at = 0; at < part.nodes.size(); ++at) {
    cost += cost_of_drawing * double(part.network.nodes()[at].table.size());
    if (fitted.support[part.nodes[at]].empty()) fixed.push_back(part.nodes[at]);
  }
  std::vector<double> risks(
      static_cast<std::size_t>(std::clamp(work_on_draws / cost, 200.0, 2000.0)));
  stats::Random random(seed);
  for (double& risk : risks)
    risk = tree_of(redrawn(part, fitted, random))
               .query(part.evidence)
               .value()
               .marginals[target][event.state];
  std::ranges::sort(risks);
  return {stats::quantile(risks, 0.025), stats::quantile(risks, 0.975), risks.size(),
          std::move(fixed)};
}

}  // namespace gynrisk::bayes
