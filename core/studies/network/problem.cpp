#include "studies/network/problem.hpp"

#include "option_error.hpp"

namespace gynrisk::network_study {
namespace {

using text::JsonCursor;

/// Without a prior network, BDeu's usual single imagined case.
constexpr double uniform_weight = 1;

std::uint32_t count(const JsonCursor& place) { return static_cast<std::uint32_t>(place.number()); }

std::set<bayes::Edge> read_edges(const JsonCursor& list, const NetworkModel& model) {
  std::set<bayes::Edge> edges;
  for (const auto& edge : list.items()) {
    const auto ends = edge.texts();
    edges.insert({model.find(ends[0]), model.find(ends[1])});
  }
  return edges;
}

}  // namespace

const char* Priors::name() const {
  if (structure) return parameters ? "both" : "structure";
  return parameters ? "parameters" : "none";
}

Settings read_settings(const JsonCursor& recipe) {
  const JsonCursor given = recipe["network"];
  return {.seed = static_cast<std::uint64_t>(recipe["seed"].number()),
          .prior_weight = given["prior_weight"].number(),
          .restarts = count(given["restarts"]),
          .bootstrap = count(given["bootstrap"]),
          .splits = count(given["splits"]),
          .trainings = count(given["trainings"]),
          .held_out = given["held_out"].number()};
}

Problem::Problem(NetworkModel nodes, const JsonCursor& recipe, bayes::Cases given)
    : model(std::move(nodes)),
      settings(read_settings(recipe)),
      cases(std::move(given)),
      offered{!model.edge_probabilities.empty(), static_cast<bool>(recipe["network"]["prior"])},
      constraints{read_edges(recipe["network"]["required"], model),
                  read_edges(recipe["network"]["forbidden"], model),
                  count(recipe["network"]["max_parents"])},
      uniform(cases.variables(), uniform_weight),
      expert(model.network(), settings.prior_weight) {
  if (const JsonCursor priors = recipe["network"]["priors"]) {
    const auto chosen = priors.one_of({"none", "structure", "parameters", "both"});
    const Priors wanted{chosen % 2 == 1, chosen >= 2};
    if (wanted.parameters && !offered.parameters)
      throw OptionError("network.priors", "needs a prior network");
    if (wanted.structure && !offered.structure)
      throw OptionError("network.priors", "needs a prior network with edge probabilities");
    offered = wanted;
  }
  (void)constraints.least_structure(cases.variables());
}

bayes::Knowledge Problem::knowledge(Priors priors) const {
  return {priors.parameters ? expert : uniform,
          priors.structure ? bayes::StructurePrior(cases.variables(), model.edge_probabilities)
                           : bayes::StructurePrior(),
          constraints};
}

NetworkModel Problem::learned(const bayes::Fitted& fitted, Priors priors) const {
  NetworkModel made = model;
  made.adopt(fitted);
  made.edge_probabilities.clear();
  // The teaching network's cut points are assumed too, so `on_teaching` stays whatever the priors.
  made.checked = std::string("Learned with BDe; priors: ") + priors.name() + ".";
  return made;
}

}  // namespace gynrisk::network_study
