#include "bayes/inference/triangulation.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

namespace gynrisk::bayes {
namespace {

constexpr double unaffordable = std::numeric_limits<double>::infinity();
constexpr double unknown = -1;

/// The cost that a greedy elimination step minimises. None is best on every network.
enum class Criterion { weighted_fill, fill, clique_size };
constexpr unsigned criterion_count = 3;

/// One greedy elimination of the moral graph. Attempts take the criteria in turn, and after the
/// first round perturb the costs, so that each finds another order.
class Elimination {
 public:
  Elimination(const std::vector<std::size_t>& state_counts, const std::vector<Scope>& scopes,
              unsigned attempt, double budget)
      : state_counts_(state_counts),
        neighbours_(state_counts.size()),
        costs_(state_counts.size(), unknown),
        attempt_(attempt),
        noise_(attempt),
        budget_(budget) {
    for (const Scope& scope : scopes) connect(scope);
  }

  /// The cliques, or nothing once they outgrow the budget.
  std::optional<std::vector<Scope>> run() {
    std::vector<Scope> cliques(neighbours_.size());
    std::vector<Scope> earlier_cliques(neighbours_.size());
    Scope remaining(neighbours_.size());
    for (std::size_t node = 0; node < remaining.size(); ++node) remaining[node] = node;
    for (std::size_t turn = 0; turn < cliques.size(); ++turn) {
      const std::size_t node = take_cheapest(remaining);
      entries_ += entries_of(node);
      if (entries_ > budget_) return std::nullopt;

      // A node joins its cliques only at its own turn, which leaves each of them in order.
      cliques[turn].push_back(node);
      for (const std::size_t earlier : earlier_cliques[node]) cliques[earlier].push_back(node);
      for (const std::size_t neighbour : neighbours_[node]) {
        earlier_cliques[neighbour].push_back(turn);
        neighbours_[neighbour].erase(std::ranges::lower_bound(neighbours_[neighbour], node));
        costs_[neighbour] = unknown;
      }
      connect(neighbours_[node]);
    }
    return cliques;
  }

  [[nodiscard]] double entries() const { return entries_; }

 private:
  [[nodiscard]] double states(std::size_t node) const {
    return static_cast<double>(state_counts_[node]);
  }

  [[nodiscard]] bool adjacent(std::size_t a, std::size_t b) const {
    return std::ranges::binary_search(neighbours_[a], b);
  }

  void connect(const Scope& scope) {
    for (const std::size_t a : scope) {
      for (const std::size_t b : scope) {
        if (a == b || adjacent(a, b)) continue;
        neighbours_[a].insert(std::ranges::lower_bound(neighbours_[a], b), b);
        // The edge is no longer fill for the nodes next to both ends. Each end has its turn here
        // and either list holds them all, so a much longer one, such as a hub's, is skipped.
        if (neighbours_[a].size() > neighbours_[b].size() + 1) continue;
        for (const std::size_t witness : neighbours_[a]) costs_[witness] = unknown;
      }
    }
  }

  /// The size of the clique and separator that eliminating the node would make.
  [[nodiscard]] double entries_of(std::size_t node) const {
    double entries = states(node) + 1;
    for (const std::size_t neighbour : neighbours_[node]) {
      entries *= states(neighbour);
      if (entries > budget_) return unaffordable;
    }
    return entries;
  }

  double cost_of(std::size_t node) {
    const double entries = entries_of(node);
    if (entries == unaffordable) return unaffordable;  // spares a hub the count of its pairs
    const auto criterion = static_cast<Criterion>(attempt_ % criterion_count);
    double fill = 0;
    for (const std::size_t a : neighbours_[node]) {
      for (const std::size_t b : neighbours_[node]) {
        if (a >= b || adjacent(a, b)) continue;
        fill += criterion == Criterion::weighted_fill ? states(a) * states(b) : 1;
      }
    }
    if (fill == 0) return 0;
    return (criterion == Criterion::clique_size ? entries : fill) * perturbation();
  }

  /// A factor from 1 to 2, by a linear congruential generator.
  double perturbation() {
    if (attempt_ < criterion_count) return 1;
    noise_ = noise_ * 1664525 + 1013904223;
    return 1 + noise_ * 0x1p-32;
  }

  std::size_t take_cheapest(Scope& remaining) {
    std::size_t& last = remaining.back();
    for (std::size_t i = remaining.size(); i-- > 0;) {
      std::size_t& node = remaining[i];
      if (costs_[node] == unknown) costs_[node] = cost_of(node);
      if (costs_[node] < costs_[last]) std::swap(node, last);
      if (costs_[last] == 0) break;  // a node that adds no edge is always a best choice
    }
    const std::size_t cheapest = last;
    remaining.pop_back();
    return cheapest;
  }

  const std::vector<std::size_t>& state_counts_;
  std::vector<Scope> neighbours_;  // each sorted
  std::vector<double> costs_;
  unsigned attempt_;
  std::uint32_t noise_;
  double budget_;
  double entries_ = 0;
};

}  // namespace

std::optional<std::vector<Scope>> triangulate(const std::vector<std::size_t>& state_counts,
                                              const std::vector<Scope>& scopes, double max_entries,
                                              double queries) {
  // An attempt on thousands of nodes is slow, and a refusal must be quick.
  const unsigned max_attempts = state_counts.size() > 1000 ? criterion_count : 60;
  const double effort =
      entries_worth_an_attempt * static_cast<double>(state_counts.size()) / queries;

  std::optional<std::vector<Scope>> best;
  double budget = max_entries;
  for (unsigned attempt = 0; attempt < max_attempts && attempt * effort <= budget; ++attempt) {
    Elimination elimination(state_counts, scopes, attempt, budget);
    if (auto cliques = elimination.run()) {
      best = std::move(cliques);
      budget = elimination.entries();
    }
  }
  return best;
}

}  // namespace gynrisk::bayes
