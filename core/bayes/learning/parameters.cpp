#include "bayes/learning/parameters.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

#include "bayes/learning/expected_counts.hpp"
#include "stats/guards.hpp"

namespace gynrisk::bayes {
namespace {

constexpr double tolerance = 1e-6;
constexpr int max_iterations = 500;

double sum_of(std::span<const double> counts) {
  return std::accumulate(counts.begin(), counts.end(), 0.0);
}

void check_support(const Fitted& fitted) {
  const std::vector<Node>& nodes = fitted.network.nodes();
  stats::require_length("tables with support", fitted.support.size(), nodes.size());
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    stats::require_length("rows with support", fitted.support[node].size(),
                          nodes[node].table.size() / nodes[node].states.size());
    for (const auto [prior, data] : fitted.support[node]) {
      for (const double cases : {prior, data}) {
        stats::require(cases >= 0 && std::isfinite(cases), "a row's support", cases, "0 or more");
      }
    }
  }
}

/// The maximisation step of EM.
Fitted with_counts(const Fitted& earlier, const Counts& counts) {
  std::vector<Node> nodes = earlier.network.nodes();
  std::vector<std::vector<Support>> support = earlier.support;
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    const std::size_t width = nodes[node].states.size();
    for (std::size_t row = 0; row < support[node].size(); ++row) {
      const std::span seen = std::span(counts[node]).subspan(row * width, width);
      const double added = sum_of(seen);
      if (added == 0) continue;
      const double before = support[node][row].prior + support[node][row].data;
      for (std::size_t state = 0; state < width; ++state) {
        double& probability = nodes[node].table[row * width + state];
        probability = (before * probability + seen[state]) / (before + added);
      }
      support[node][row].data += added;
    }
  }
  return {Network(std::move(nodes)), std::move(support)};
}

bool agree(const Network& first, const Network& second) {
  const auto close = [](double p, double q) { return std::abs(p - q) < tolerance; };
  return std::ranges::equal(first.nodes(), second.nodes(), [&](const Node& a, const Node& b) {
    return std::ranges::equal(a.table, b.table, close);
  });
}

/// Adds to the earlier `filled` the cases that each row has gained beyond those that were observed.
std::vector<std::vector<double>> filled_after(const Fitted& earlier, const Fitted& fitted,
                                              const Counts& observed) {
  auto filled = earlier.filled;
  filled.resize(fitted.support.size());
  for (std::size_t node = 0; node < filled.size(); ++node) {
    const auto& support = fitted.support[node];
    const std::size_t width = fitted.network.nodes()[node].states.size();
    for (std::size_t row = 0; row < support.size(); ++row) {
      const double gained = support[row].data - earlier.support[node][row].data -
                            sum_of(std::span(observed[node]).subspan(row * width, width));
      if (gained < tolerance) continue;
      filled[node].resize(support.size());
      filled[node][row] += gained;
    }
  }
  return filled;
}

}  // namespace

Support Fitted::total(std::size_t node) const {
  Support sum;
  for (const Support& row : support[node]) {
    sum.prior += row.prior;
    sum.data += row.data;
  }
  return sum;
}

Support Fitted::total() const {
  Support most = total(0);
  for (std::size_t node = 1; node < support.size(); ++node) {
    if (const Support own = total(node); own.data > most.data + 0.5) most = own;
  }
  return most;
}

Fitted before_any_case(const Structure& structure, const ParameterPrior& prior) {
  check_structure(prior.variables(), structure);
  std::vector<Node> nodes;
  std::vector<std::vector<Support>> support(structure.size());
  for (const auto& [name, states] : prior.variables()) {
    const std::size_t index = nodes.size();
    Node& node = nodes.emplace_back(name, states, structure[index]);
    const CrossTable& imagined = prior.count(node.parents);
    for (std::size_t row = 0; row < imagined.rows(); ++row) {
      const double total = sum_of(imagined.at(row, index));
      for (const double alpha : imagined.at(row, index)) node.table.push_back(alpha / total);
      support[index].push_back({.prior = total});
    }
  }
  std::vector<std::vector<double>> tables;
  tables.reserve(nodes.size());
  for (const Node& node : nodes) tables.push_back(node.table);
  return {Network(std::move(nodes)), std::move(support), std::move(tables),
          std::vector<std::vector<double>>(structure.size())};
}

Fitted fit(const Structure& structure, const Cases& cases, const ParameterPrior& prior) {
  return update(before_any_case(structure, prior), cases);
}

Fitted update(const Fitted& earlier, const Cases& cases) {
  check_support(earlier);
  const ExpectedCounts expected(earlier.network, cases);
  Fitted fitted = with_counts(earlier, expected.observed());
  for (fitted.converged = cases.is_complete();
       !fitted.converged && fitted.iterations < max_iterations;) {
    Fitted next = with_counts(earlier, expected.under(fitted.network));
    next.iterations = fitted.iterations + 1;
    next.converged = agree(next.network, fitted.network);
    fitted = std::move(next);
  }
  fitted.prior_tables = earlier.prior_tables;
  fitted.filled = filled_after(earlier, fitted, expected.observed());
  return fitted;
}

Network with_prior_times(const Fitted& fitted, double factor) {
  check_support(fitted);
  std::vector<Node> nodes = fitted.network.nodes();
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    const std::size_t width = nodes[node].states.size();
    for (std::size_t row = 0; row < fitted.support[node].size(); ++row) {
      const auto [prior, data] = fitted.support[node][row];
      const auto entries = std::span(nodes[node].table).subspan(row * width, width);
      const auto before = std::span(fitted.prior_tables.at(node)).subspan(row * width, width);
      for (std::size_t state = 0; state < width; ++state) {
        const double seen = std::max((prior + data) * entries[state] - prior * before[state], 0.0);
        entries[state] = prior > 0 ? before[state] + seen / (factor * prior) : entries[state];
      }
      const double sum = sum_of(entries);
      for (double& entry : entries) entry /= sum;
    }
  }
  return Network(std::move(nodes));
}

}  // namespace gynrisk::bayes
