#include "bayes/reasoning/likelihood_weighting.hpp"

#include <algorithm>
#include <cmath>

#include "bayes/reasoning/parents_first.hpp"
#include "error.hpp"

namespace gynrisk::bayes {
namespace {

constexpr double least_effective_samples = 100;

class Sampler {
 public:
  explicit Sampler(const Part& part)
      : nodes_(part.network.nodes()), steering_(nodes_.size()), states_(nodes_.size()) {
    std::vector<std::size_t> turn(nodes_.size());
    for (const std::size_t node : parents_first(part.network)) {
      const auto& parents = nodes_[node].parents;
      if (const auto observed = part.evidence[node]) {
        states_[node] = *observed;
        if (parents.empty()) log_of_roots_ += std::log(nodes_[node].table[*observed]);
        const auto last =
            std::ranges::max_element(parents, {}, [&](auto one) { return turn[one]; });
        if (last != parents.end()) steering_[*last].push_back(node);
      } else {
        turn[node] = order_.size();
        order_.push_back(node);
      }
    }
  }

  [[nodiscard]] std::span<const std::size_t> states() const { return states_; }

  /// Draws the states, and returns the logarithm of their weight.
  double draw(stats::Random& random) {
    double log_weight = log_of_roots_;
    for (const std::size_t node : order_) {
      std::span<const double> chances(row_of(node), nodes_[node].states.size());
      if (!steering_[node].empty()) {
        steered_.assign(chances.begin(), chances.end());
        log_weight += steer(node);
        if (std::isinf(log_weight)) break;
        chances = steered_;
      }
      states_[node] = draw_position(chances, random);
    }
    return log_weight;
  }

 private:
  [[nodiscard]] const double* row_of(std::size_t node) const {
    std::size_t row = 0;
    for (const std::size_t parent : nodes_[node].parents)
      row = row * nodes_[parent].states.size() + states_[parent];
    return &nodes_[node].table[row * nodes_[node].states.size()];
  }

  /// Turns `steered_` into the node's distribution given the observed children that wait for it,
  /// and returns the logarithm of their probability.
  double steer(std::size_t node) {
    double log_probability = 0;
    for (const std::size_t child : steering_[node]) {
      double sum = 0;
      for (states_[node] = 0; states_[node] < steered_.size(); ++states_[node])
        sum += steered_[states_[node]] *= row_of(child)[states_[child]];
      log_probability += std::log(sum);
      if (sum == 0) break;
      for (double& chance : steered_) chance /= sum;
    }
    return log_probability;
  }

  const std::vector<Node>& nodes_;
  std::vector<std::size_t> order_;                  // the unobserved nodes, parents first
  std::vector<std::vector<std::size_t>> steering_;  // the observed children whose last parent it is
  std::vector<std::size_t> states_;
  std::vector<double> steered_;
  double log_of_roots_ = 0;
};

struct WeightSums {
  double weights = 0;
  double squares = 0;

  void add(double weight) {
    weights += weight;
    squares += weight * weight;
  }
  void scale(double factor) {
    weights *= factor;
    squares *= factor * factor;
  }
};

/// Weights relative to the greatest so far, which may itself be too small for a double.
struct WeightedTally {
  std::vector<std::vector<WeightSums>> by_state;
  WeightSums all;
  double log_unit = -HUGE_VAL;

  void add(std::span<const std::size_t> states, double log_weight) {
    if (std::isinf(log_weight)) return;
    if (log_weight > log_unit) {
      const double factor = std::exp(log_unit - log_weight);
      all.scale(factor);
      for (auto& node : by_state) {
        for (WeightSums& sums : node) sums.scale(factor);
      }
      log_unit = log_weight;
    }
    const double weight = std::exp(log_weight - log_unit);
    all.add(weight);
    for (std::size_t node = 0; node < states.size(); ++node)
      by_state[node][states[node]].add(weight);
  }
};

}  // namespace

Sampled weigh_likelihoods(const Part& part, std::size_t samples, std::uint64_t seed) {
  Sampler sampler(part);
  stats::Random random(seed);
  WeightedTally tally;
  for (const Node& node : part.network.nodes()) tally.by_state.emplace_back(node.states.size());
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const double log_weight = sampler.draw(random);
    tally.add(sampler.states(), log_weight);
  }
  const auto [total, squares] = tally.all;
  const double effective = total > 0 ? total * total / squares : 0;
  if (effective < least_effective_samples) {
    throw Error("improbable_evidence",
                "The network is too densely connected for an exact answer, and these findings are "
                "too improbable together for sampling. Take some of them back.");
  }
  const auto count = double(samples);
  Sampled sampled{
      {.log_evidence_probability = std::min(tally.log_unit + std::log(total / count), 0.0)},
      {.samples = samples,
       .effective_samples = effective,
       .evidence_relative_error = std::sqrt(std::max(1 / effective - 1 / count, 0.0))}};
  for (const auto& node : tally.by_state) {
    auto& marginal = sampled.posteriors.marginals.emplace_back();
    auto& errors = sampled.error.standard_errors.emplace_back();
    for (const WeightSums& sums : node) {
      const double p = marginal.emplace_back(sums.weights / total);
      const double spread = std::max(sums.squares * (1 - 2 * p) + p * p * squares, 0.0);
      errors.push_back(std::max(std::sqrt(spread) / total, 1 / effective));
    }
  }
  return sampled;
}

std::size_t draw_position(std::span<const double> weights, stats::Random& random) {
  double rest = random.uniform();
  std::size_t drawn = 0;
  for (std::size_t at = 0; at < weights.size() && rest >= 0; ++at) {
    if (weights[at] > 0) drawn = at;
    rest -= weights[at];
  }
  return drawn;
}

}  // namespace gynrisk::bayes
