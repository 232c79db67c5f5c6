#include "bayes/learning/search.hpp"

#include <algorithm>
#include <utility>

#include "bayes/learning/hill_climbing.hpp"
#include "bayes/learning/imputation.hpp"
#include "bayes/learning/thinning.hpp"
#include "error.hpp"
#include "stats/guards.hpp"
#include "stats/random.hpp"
#include "threshold.hpp"

namespace gynrisk::bayes {
namespace {

bool is_better(const Found& first, const Found& second) {
  return std::pair(-round_for_threshold(first.score), first.start) <
         std::pair(-round_for_threshold(second.score), second.start);
}

Nodes checked_order(Variables variables, Nodes order) {
  Nodes columns = column_order(variables);
  if (order.empty()) return columns;
  if (!std::ranges::is_permutation(order, columns)) {
    throw Error("invalid_argument", "The order must list each variable once.");
  }
  return order;
}

}  // namespace

Search::Search(const Cases& cases, Knowledge knowledge, std::uint64_t seed, Nodes order)
    : knowledge_(std::move(knowledge)),
      seed_(seed),
      order_(checked_order(cases.variables(), std::move(order))),
      bde_(impute(cases, knowledge_, seed), knowledge_.parameters),
      least_(knowledge_.constraints.least_structure(cases.variables())),
      summit_(climb_from(least_)) {}

Found Search::run(std::uint32_t first, std::uint32_t last) {
  stats::require(first < last, "the end of the range of starts", last, "above its beginning");
  Found best{};
  for (std::uint32_t start = first; start < last; ++start) {
    Found found{.structure = start == 0 ? summit_ : climb_from(disturbed(start)), .start = start};
    found.score = score_of(found.structure);
    if (start == first || is_better(found, best)) best = std::move(found);
  }
  return best;
}

Found Search::usable(Found found) {
  found.structure = thinned(bde_, knowledge_, found.structure);
  found.score = score_of(found.structure);
  return found;
}

void Search::believe(StructurePrior prior) {
  knowledge_.structure = std::move(prior);
  summit_ = climb_from(least_);
}

Found Search::merge(std::span<const Found> found) {
  stats::require(!found.empty(), "the number of ranges", 0, "at least 1");
  return *std::ranges::min_element(found, is_better);
}

Structure Search::disturbed(std::uint32_t start) const {
  stats::Random random = stats::Random::for_replicate(seed_, start);
  const Constraints& constraints = knowledge_.constraints;
  const Variables variables = bde_.variables();
  Structure structure = least_;
  Ancestors ancestors = ancestors_in(structure);
  const auto offer = [&](Edge edge) {
    if (edge.from == edge.to || has_edge(structure, edge)) return;
    const double room = constraints.room(variables, structure, edge.to);
    if (!constraints.allow_adding(variables, edge, room)) return;
    if (ancestors[edge.from][edge.to]) return;
    toggle(structure[edge.to], edge.from);
    extend(ancestors, edge);
  };

  const double share = random.uniform();
  for (const Edge edge : edges_of(summit_)) {
    if (random.uniform() >= share) {
      offer(edge);
    } else if (random.below(2) == 0) {
      offer(edge.reversed());
    }
  }
  const auto nodes = static_cast<std::uint32_t>(structure.size());
  for (std::uint32_t extra = random.below(4); extra > 0; --extra) {
    offer({random.below(nodes), random.below(nodes)});
  }
  return structure;
}

double Search::score_of(const Structure& structure) {
  return bde_.score(structure) + knowledge_.structure.log_odds(structure);
}

Structure Search::climb_from(Structure start) {
  return climb(bde_, knowledge_.structure, knowledge_.constraints, std::move(start), order_);
}

}  // namespace gynrisk::bayes
