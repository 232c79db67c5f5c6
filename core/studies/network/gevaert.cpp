#include "studies/network/gevaert.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "bayes/learning/hill_climbing.hpp"
#include "bayes/learning/imputation.hpp"
#include "bayes/learning/search.hpp"
#include "option_error.hpp"
#include "stats/discrimination/delong.hpp"
#include "stats/discrimination/hanley_mcneil.hpp"
#include "stats/regression/multinomial.hpp"
#include "stats/regression/splits.hpp"
#include "stats/tests/mann_whitney.hpp"
#include "studies/validation/figures.hpp"
#include "text/strings.hpp"

namespace gynrisk::network_study {
namespace {

using text::Json;

constexpr double training_share = 0.7;
/// The shares of a split's training part to learn from. The priors are compared at the last.
constexpr std::array shares{0.0625, 0.125, 0.25, 0.5, 1.0};

std::vector<Priors> combinations_of(Priors offered) {
  std::vector<Priors> all{{}};
  if (offered.structure) all.push_back({true, false});
  if (offered.parameters) all.push_back({false, true});
  if (offered.structure && offered.parameters) all.push_back(offered);
  return all;
}

std::size_t rows_at(double share, std::size_t rows) {
  return std::size_t(std::ceil(share * double(rows)));
}

stats::Split inner_split(const Problem& problem, stats::Random& random) {
  return stats::stratified_split({problem.cases.column(problem.model.target)}, training_share,
                                 random);
}

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / double(values.size());
}

double deviation_of(const std::vector<double>& values) {
  const double mean = mean_of(values);
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return std::sqrt(squares / double(values.size() - 1));
}

struct Comparison {
  /// The best combination of priors; in a tie, the one with fewer priors.
  Priors best;
  Json json;
};

Comparison compare_priors(const Problem& problem, std::span<const double> aucs) {
  const auto all = combinations_of(problem.offered);
  const auto across_splits = [&](std::size_t priors, std::size_t share = shares.size() - 1) {
    std::vector<double> values;
    for (std::size_t at = priors * shares.size() + share; at < aucs.size();
         at += all.size() * shares.size())
      values.push_back(aucs[at]);
    return values;
  };
  std::size_t best = 0;
  for (std::size_t at = 1; at < all.size(); ++at) {
    if (mean_of(across_splits(at)) > mean_of(across_splits(best))) best = at;
  }
  stats::Random random(0);
  const std::size_t rows = inner_split(problem, random).training.size();
  Json list;
  for (std::size_t at = 0; at < all.size(); ++at) {
    Json by_size;
    for (std::size_t share = 0; share < shares.size(); ++share)
      by_size.push(Json()
                       .set("n", rows_at(shares[share], rows))
                       .set("auc", mean_of(across_splits(at, share))));
    const auto own = across_splits(at);
    list.push(Json()
                  .set("priors", all[at].name())
                  .set("mean_auc", mean_of(own))
                  .set("sd", deviation_of(own))
                  .set("aucs", own)
                  .set("against_best", at == best ? Json()
                                                  : validation::json_of(stats::mann_whitney(
                                                        own, across_splits(best))))
                  .set("by_size", by_size));
  }
  return {all[best], list};
}

/// Each training is a search with a seed and an order of its own. The highest AUC on the building
/// set wins, and among equals the earliest.
bayes::Fitted train(const Problem& problem, Priors priors, const cohort::Progress& progress) {
  const auto knowledge = problem.knowledge(priors);
  const auto complete = bayes::impute(problem.cases, knowledge, problem.settings.seed);
  std::map<bayes::Structure, double> tried;
  bayes::Structure best;
  for (std::uint32_t training = 0; training < problem.settings.trainings; ++training) {
    auto random = stats::Random::for_replicate(~problem.settings.seed, training);
    auto order = bayes::column_order(complete.variables());
    stats::shuffle(order, random);
    bayes::Search search(complete, knowledge, random.next(), order);
    const auto found = search.usable(search.run(0, problem.settings.restarts)).structure;
    if (!tried.contains(found)) {
      tried[found] = roc_of(bayes::fit(found, complete, knowledge.parameters).network,
                            problem.event(), problem.cases)
                         .auc();
      if (best.empty() || tried[found] > tried[best]) best = found;
    }
    progress(double(training) / problem.settings.trainings);
  }
  return bayes::fit(best, problem.cases, knowledge.parameters);
}

/// M1 and the network on the held-out rows that have the measurement.
Json beside_m1(const Prepared& prepared, std::size_t node, const bayes::Network& network) {
  const auto& [cases, measurements, sources, cautions] = prepared.observations;
  const auto& values = measurements[node];
  const Event event = prepared.problem.event();
  const auto measured = [&](stats::Rows rows) {
    std::erase_if(rows, [&](auto row) { return std::isnan(values[row]); });
    return rows;
  };
  const auto building = measured(prepared.building);
  const auto held_out = measured(prepared.held_out);
  const auto truth = [&](const stats::Rows& rows) {
    return outcomes_of(cases.select(rows), event);
  };
  const auto has_both = [&](const stats::Rows& rows) {
    return std::ranges::contains(truth(rows), 0) && std::ranges::contains(truth(rows), 1);
  };
  Json json = Json().set("measurement", prepared.problem.model.nodes[node].title());
  if (!has_both(building) || !has_both(held_out))
    return json.set("failure", "Too few rows have the measurement.");

  const auto predictor = stats::picked(values, building);
  const auto fit = stats::fit_multinomial({stats::picked(cases.column(event.node), building),
                                           cases.variables()[event.node].states.size(),
                                           std::array{stats::Values(predictor)}});
  if (!fit.model)
    return json.set("failure",
                    "The measurement separates the outcomes, or one of them does not occur.");
  const auto curve = [&, &model = *fit.model](const stats::Rows& rows) {
    std::vector<double> risks;
    for (const auto row : rows)
      risks.push_back(model.probabilities(std::array{values[row]})[event.state]);
    return stats::Roc(risks, truth(rows));
  };
  const double threshold = youden_threshold(curve(building));
  const auto theirs = curve(held_out);
  const auto ours = roc_of(network, event, cases.select(held_out));
  const auto difference =
      stats::hanley_mcneil_difference(ours, theirs, stats::Correlation::pearson);
  return json
      .set("coefficients",
           Json::list(fit.model->equations,
                      [](const auto& equation) { return Json(equation.coefficients); }))
      .set("apparent", accuracy_json(curve(building), threshold))
      .set("held_out", accuracy_json(theirs, threshold))
      .set("difference", validation::json_of(difference))
      .set("hanley_mcneil", validation::json_of(stats::z_test(difference)))
      .set("delong", validation::json_of(stats::z_test(stats::delong_difference(ours, theirs))));
}

}  // namespace

std::vector<double> run_split(const Problem& problem, std::uint32_t split) {
  auto random = stats::Random::for_replicate(problem.settings.seed, split);
  auto [training, test] = inner_split(problem, random);
  stats::shuffle(training, random);
  const auto tested = problem.cases.select(test);
  const std::uint64_t seed = random.next();
  const auto all = combinations_of(problem.offered);
  std::vector<double> aucs(all.size() * shares.size());
  for (std::size_t share = 0; share < shares.size(); ++share) {
    const auto cases =
        problem.cases.select(std::span(training).first(rows_at(shares[share], training.size())));
    std::optional<bayes::Search> search;
    for (std::size_t priors = 0; priors < all.size(); ++priors) {
      const auto knowledge = problem.knowledge(all[priors]);
      if (search && all[priors].parameters == all[priors - 1].parameters) {
        search->believe(knowledge.structure);
      } else {
        search.emplace(cases, knowledge, seed);
      }
      const auto found = search->usable(search->run(0, problem.settings.restarts));
      aucs[priors * shares.size() + share] =
          roc_of(bayes::fit(found.structure, search->completed(), knowledge.parameters).network,
                 problem.event(), tested)
              .auc();
    }
  }
  return aucs;
}

Json conclude(const Prepared& prepared, std::span<const double> aucs, const text::JsonCursor& m1,
              const cohort::Progress& progress) {
  const auto& problem = prepared.problem;
  const auto& nodes = problem.model.nodes;
  const std::size_t marker =
      m1 ? problem.model.find(m1.text())
         : std::ranges::find(nodes, "hcg_ratio", &ModelNode::finding) - nodes.begin();
  const bool has_marker =
      marker < nodes.size() && !prepared.observations.measurements[marker].empty();
  if (m1 && !has_marker) throw OptionError("network.m1", "must be a measurement");

  const auto comparison = compare_priors(problem, aucs);
  const auto fitted = train(problem, comparison.best, progress);
  const auto apparent = roc_of(fitted.network, problem.event(), problem.cases);
  const double threshold = youden_threshold(apparent);

  const auto validated = roc_of(fitted.network, problem.event(),
                                prepared.observations.cases.select(prepared.held_out));
  auto model = problem.learned(fitted, comparison.best);
  model.decision.threshold = threshold;
  model.decision.performance
      .push(performance_json("Apparent: the building set", apparent, threshold))
      .push(performance_json("The held-out rows of the same cohort", validated, threshold));
  return result_json(prepared, model, fitted)
      .set("priors", comparison.best.name())
      .set("comparison", comparison.json)
      .set("trainings", problem.settings.trainings)
      .set("apparent", accuracy_json(apparent, threshold))
      .set("held_out", accuracy_json(validated, threshold))
      .set("held_out_lines",
           Json::list(prepared.held_out, [&](auto row) { return prepared.cohort->line(row); }))
      .set("m1", has_marker ? beside_m1(prepared, marker, fitted.network) : Json());
}

}  // namespace gynrisk::network_study
