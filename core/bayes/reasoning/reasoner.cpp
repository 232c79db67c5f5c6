#include "bayes/reasoning/reasoner.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <ranges>
#include <utility>

#include "bayes/inference/conflicting_evidence.hpp"
#include "bayes/reasoning/parents_first.hpp"
#include "error.hpp"

namespace gynrisk::bayes {
namespace {

/// The share of the work that may go on solving nodes one by one, and the most that one may take.
constexpr double share_for_pieces = 1.0 / 8;
constexpr double share_for_a_piece = 1.0 / 32;
constexpr double states_drawn = 2e7;

/// One query on a network that has no tree. A node is open until it has its marginal.
struct Piecewise {
  const Network& network;
  Evidence evidence;
  Allowance allowance;
  Answer answer{{std::vector<std::vector<double>>(evidence.size()), std::nan("")}};
  bool impossible = false;

  [[nodiscard]] std::vector<std::size_t> open_nodes() const {
    auto nodes = parents_first(network);
    std::erase_if(nodes, [&](std::size_t node) { return !answer.marginals[node].empty(); });
    return nodes;
  }

  /// Whether the wanted nodes could be solved exactly with this much work, which it reduces.
  bool solve(std::span<const std::size_t> wanted, double& work, double most) {
    const Part part = relevant_part(network, wanted, evidence);
    const double given = std::min(work, most);
    Allowance left{allowance.memory, given};
    Exact exact = solve_exactly(part, left);
    work -= given - left.work;
    if (!exact.solved) return false;
    impossible = !exact.posteriors;
    if (exact.posteriors) take(part, *exact.posteriors);
    return true;
  }

  /// Closes the part's open nodes. It has P(evidence) too if it has all the evidence.
  void take(const Part& part, Posteriors& posteriors) {
    for (std::size_t at = 0; at < part.nodes.size(); ++at) {
      auto& marginal = answer.marginals[part.nodes[at]];
      if (marginal.empty()) marginal = std::move(posteriors.marginals[at]);
    }
    if (std::isnan(answer.log_evidence_probability) &&
        observed_nodes(part.evidence).size() == observed_nodes(evidence).size())
      answer.log_evidence_probability = posteriors.log_evidence_probability;
  }

  /// The open nodes, and all the evidence while its probability is not known.
  [[nodiscard]] std::vector<std::size_t> rest() const {
    auto nodes = open_nodes();
    if (std::isnan(answer.log_evidence_probability))
      std::ranges::copy(observed_nodes(evidence), std::back_inserter(nodes));
    return nodes;
  }

  /// Children first, so that a part closes all of a node's ancestors with it.
  void solve_from_below() {
    double work = share_for_pieces * allowance.work;
    const double most = share_for_a_piece * allowance.work;
    if (!solve(observed_nodes(evidence), work, most)) return;
    for (const std::size_t node : open_nodes() | std::views::reverse) {
      if (impossible) return;
      if (answer.marginals[node].empty() && !solve(std::array{node}, work, most)) return;
    }
  }

  /// Parents first: a node's part holds those of its unobserved parents, so it fails if they do.
  void solve_from_above() {
    double work = share_for_pieces * allowance.work;
    const auto is_open = [&](std::size_t node) {
      return !evidence[node] && answer.marginals[node].empty();
    };
    for (const std::size_t node : open_nodes()) {
      if (impossible || work <= 0) return;
      if (is_open(node) && std::ranges::none_of(network.nodes()[node].parents, is_open))
        solve(std::array{node}, work, share_for_a_piece * allowance.work);
    }
  }

  void sample() {
    const Part part = relevant_part(network, rest(), evidence);
    const double samples = std::clamp(states_drawn / double(part.nodes.size()), 1e4, 2e5);
    auto [posteriors, error] = weigh_likelihoods(part, static_cast<std::size_t>(samples), 1);
    std::vector<std::vector<double>> errors(evidence.size());
    for (std::size_t at = 0; at < part.nodes.size(); ++at) {
      const std::size_t node = part.nodes[at];
      if (!evidence[node] && answer.marginals[node].empty())
        errors[node] = std::move(error.standard_errors[at]);
    }
    error.standard_errors = std::move(errors);
    if (!std::isnan(answer.log_evidence_probability)) error.evidence_relative_error = 0;
    answer.sampling = std::move(error);
    take(part, posteriors);
  }
};

void check_evidence(const Network& network, Evidence evidence) {
  const auto fits = [](const Node& node, auto state) {
    return state.value_or(0) < node.states.size();
  };
  if (!std::ranges::equal(network.nodes(), evidence, fits))
    throw Error("invalid_evidence", "The evidence names a state that its node does not have.");
}

}  // namespace

Reasoner::Reasoner(Network network, Allowance allowance)
    : network_(std::move(network)),
      allowance_(allowance),
      tree_(tree_within(network_, allowance.memory, 100)) {}

std::optional<Answer> Reasoner::query(Evidence evidence) {
  if (tree_)
    return tree_->query(evidence).transform(
        [](Posteriors&& all) { return Answer{std::move(all)}; });
  check_evidence(network_, evidence);
  Piecewise query{network_, evidence, allowance_};
  query.solve_from_below();
  if (query.impossible) return std::nullopt;
  double work = allowance_.work;
  if (!query.solve(query.rest(), work, work)) {
    work = allowance_.work;
    if (std::isnan(query.answer.log_evidence_probability))
      query.solve(observed_nodes(evidence), work, work);
    query.solve_from_above();
    if (!query.impossible && !query.rest().empty()) query.sample();
  }
  if (query.impossible) return std::nullopt;
  return std::move(query.answer);
}

std::optional<std::vector<double>> Reasoner::marginal(std::size_t node, Evidence evidence) {
  if (tree_)
    return tree_->query(evidence).transform(
        [&](const Posteriors& all) { return all.marginals[node]; });
  Piecewise query{network_, evidence, allowance_};
  double work = allowance_.work;
  if (!query.solve(std::array{node}, work, work))
    throw Error("network_too_large", "The network is too densely connected for an exact answer.");
  if (query.impossible) return std::nullopt;
  return std::move(query.answer.marginals[node]);
}

std::vector<std::size_t> Reasoner::conflicts(Evidence evidence) {
  if (tree_) return conflicting_evidence(*tree_, evidence);
  // Evidence that is too costly to refute counts as possible, which can only lengthen the list.
  struct {
    const Reasoner& reasoner;

    [[nodiscard]] bool query(Evidence some) const {
      Piecewise query{reasoner.network_, some, reasoner.allowance_};
      double work = reasoner.allowance_.work;
      query.solve(observed_nodes(some), work, work);
      return !query.impossible;
    }
  } const engine{*this};
  return conflicting_evidence(engine, evidence);
}

}  // namespace gynrisk::bayes
