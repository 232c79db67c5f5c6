#include "studies/network/learning.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "bayes/learning/edge_confidence.hpp"
#include "bayes/learning/search.hpp"
#include "cohort/fingerprint.hpp"
#include "error.hpp"
#include "stats/discrimination/cut_offs.hpp"
#include "stats/discrimination/delong.hpp"
#include "stats/regression/splits.hpp"
#include "studies/network/files.hpp"
#include "studies/network/predictors.hpp"
#include "studies/network/safeguards.hpp"
#include "studies/validation/figures.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::network_study {
namespace {

using text::concat;
using text::Json;
using text::JsonCursor;

/// Fewer new cases may match earlier ones by chance.
constexpr std::size_t least_recognised_rows = 20;

stats::Split split_cohort(const cohort::Cohort& cohort, const stats::Rows& rows,
                          const Settings& settings) {
  const auto& groups = cohort.outcome_groups();
  if (groups.names.size() > 30)
    throw Error("invalid_cases", "The outcome has more than 30 different values.");
  // Numbered afresh, since a value that stands for an unknown outcome has no row here.
  std::vector<std::uint32_t> seen;
  std::vector<std::uint8_t> outcomes;
  for (const auto row : rows) {
    if (!std::ranges::contains(seen, groups.codes[row])) seen.push_back(groups.codes[row]);
    outcomes.push_back(std::uint8_t(std::ranges::find(seen, groups.codes[row]) - seen.begin()));
  }
  stats::Random random(settings.seed);
  const auto split = stats::stratified_split({outcomes}, 1 - settings.held_out, random);
  return {stats::picked(rows, split.training), stats::picked(rows, split.test)};
}

std::size_t event_state(const ModelNode& target, const cohort::Cohort& cohort,
                        const OutcomeStates& outcome_states) {
  const auto& groups = cohort.outcome_groups();
  const auto& event = cohort.choices().events.front();
  const auto group = groups.find(event);
  const auto state =
      group ? states_of_groups(target, groups, outcome_states)[*group] : bayes::missing;
  if (state == bayes::missing) refuse_as_state(event, target, true);
  return state;
}

/// The fingerprint of model file format 1: a hash of every value of the cases in its order.
std::string record_hash(const bayes::Cases& cases) {
  std::uint64_t hash = 0;
  for (std::size_t node = 0; node < cases.variables().size(); ++node) {
    for (const auto state : cases.column(node)) hash = stats::Random(hash + state).next();
  }
  return std::to_string(hash % 9'000'000'000 + 1'000'000'000);
}

/// Whether the model's tables count some of these cases already.
bool has_learned_from(const NetworkModel& model, const Prepared& prepared) {
  if (prepared.building.size() < least_recognised_rows) return false;
  const text::Document provenance(model.provenance.or_else("{}").text(), "invalid_model");
  if (std::ranges::contains(provenance.root()["record_hashes"].texts(),
                            record_hash(prepared.observations.cases)))
    return true;
  // Another sample may have the same outcomes in the same order.
  const text::Document of_rows(without(provenance.root(), {"outcome_hashes"}).or_else("{}").text(),
                               "invalid_model");
  return model.has_counts() && cohort::share_fitted(*prepared.cohort, prepared.building,
                                                    prepared.catalogue, of_rows.root()) > 0;
}

Json provenance_after(const NetworkModel& model, const Prepared& prepared) {
  std::vector<std::string> findings;
  for (const auto& node : model.nodes) {
    if (!node.finding.empty() && &node != &model.nodes[model.target])
      findings.push_back(node.finding);
  }
  const text::Document earlier(model.provenance.or_else("{}").text(), "invalid_model");
  return cohort::provenance_of(*prepared.cohort, prepared.building, prepared.catalogue, findings,
                               earlier.root())
      .set("parent", Json().set("name", prepared.parent))
      .set("date", prepared.date);
}

/// The rows whose samples are not known to be mistimed.
stats::Rows well_timed(const cohort::Cohort& cohort, const SharedCatalogue& catalogue,
                       stats::Rows rows) {
  const auto hours = values_of(cohort, catalogue, catalogue->find("hours_between").value());
  std::erase_if(rows, [&](auto row) { return is_mistimed(hours[row]); });
  if (rows.empty()) throw Error("invalid_cases", "In no row are the samples 48 to 56 hours apart.");
  return rows;
}

/// The model before an update. Each table keeps its counts, and one that has none, such as one that
/// was edited, has those of the prior.
bayes::Fitted before_update(const Problem& problem) {
  if (auto whole = problem.model.fitted()) return std::move(*whole);
  auto start = bayes::before_any_case(bayes::structure_of(problem.model.network()), problem.expert);
  auto nodes = start.network.nodes();
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    const auto& node = problem.model.nodes[at];
    if (node.support.empty()) continue;
    nodes[at].table = node.table;
    start.support[at] = node.support;
    start.prior_tables[at] = node.prior_table;
    start.filled[at] = node.filled;
  }
  if (std::ranges::any_of(start.prior_tables, [](const auto& table) { return table.empty(); }))
    start.prior_tables.clear();
  start.network = bayes::Network(std::move(nodes));
  return start;
}

}  // namespace

Prepared prepare(std::shared_ptr<const cohort::Cohort> cohort, const JsonCursor& recipe,
                 const scoring::Library& library, bool hold_out, std::string date) {
  const JsonCursor options = recipe["network"];
  const Settings settings = read_settings(recipe);
  const JsonCursor prior = options["prior"];
  const auto split_with_nodes = [&](const stats::Rows& all) {
    auto split = hold_out ? split_cohort(*cohort, all, settings) : stats::Split{all};
    auto nodes = prior ? read_network_model(prior)
                       : nodes_for(*cohort, library.catalogue, options, split.training);
    return std::pair(std::move(split), std::move(nodes));
  };
  auto used = rows_with_outcome(*cohort);
  const std::size_t with_outcome = used.size();
  auto [rows, model] = split_with_nodes(used);
  if (observes_second_sample(model)) used = well_timed(*cohort, library.catalogue, used);
  const std::size_t mistimed = with_outcome - used.size();
  if (mistimed > 0) std::tie(rows, model) = split_with_nodes(used);
  if (model.nodes.size() < 2) throw Error("invalid_recipe", "Choose at least one predictor.");
  OutcomeStates outcome_states;
  for (const auto& state : options["outcome_states"].members())
    outcome_states.emplace(state.key(), state.text());
  const std::size_t event = event_state(model.nodes[model.target], *cohort, outcome_states);
  if (event != model.event) model.decision = {};
  model.event = event;
  model.on_synthetic = model.on_synthetic || options["synthetic"].flag();
  model.name = options["name"].text();
  auto catalogue = catalogue_of(model, library);
  auto observations =
      observe(model, *cohort, used, catalogue, static_cast<bool>(prior), outcome_states);
  if (mistimed > 0) {
    observations.cautions.push_back(
        {"mistimed_samples",
         concat({"Rows that were left out, as their samples are not 48 to 56 hours apart: ",
                 cohort::whole(mistimed), ". The network does not apply to them."})});
  }
  Problem problem(std::move(model), recipe, observations.cases.select(rows.training));
  Prepared prepared{std::move(cohort),         std::move(catalogue), std::move(observations),
                    std::move(rows.training),  std::move(rows.test), std::move(problem),
                    prior["name"].text_or(""), std::move(date),      mistimed};
  if (hold_out && has_learned_from(prepared.problem.model, prepared))
    throw Error("invalid_cases",
                "The prior network has learned from these cases, so none can be held out from it. "
                "Choose another prior, or none.");
  return prepared;
}

Json accuracy_json(const stats::Roc& roc, double threshold) {
  const auto accuracy = stats::diagnostic_accuracy(stats::at_cut_off(roc, threshold).table);
  // At most some 200 corners draw the curve.
  Json curve;
  const std::size_t ranks = roc.scores().size();
  for (std::size_t rank = 0; rank < ranks; rank += 1 + ranks / 200) {
    const auto point = stats::at_rank(roc, rank);
    curve.push(Json().push(1 - point.specificity).push(point.sensitivity));
  }
  return Json()
      .set("n", roc.outcomes().size())
      .set("events", roc.total().events)
      .set("auc", validation::json_of(stats::delong_auc(roc)))
      .set("threshold", threshold)
      .set("sensitivity", validation::json_of(accuracy.sensitivity))
      .set("specificity", validation::json_of(accuracy.specificity))
      .set("curve", curve.push(Json().push(0).push(0)));
}

Json performance_json(std::string_view source, const stats::Roc& roc, double threshold) {
  const auto point = stats::at_cut_off(roc, threshold);
  return Json()
      .set("source", source)
      .set("n", roc.outcomes().size())
      .set("auc", roc.auc())
      .set("sensitivity", point.sensitivity)
      .set("specificity", point.specificity);
}

Json result_json(const Prepared& prepared, NetworkModel model, const bayes::Fitted& fitted) {
  const auto& cohort = *prepared.cohort;
  const auto rows = prepared.building.size();
  model.checked += concat(
      {" Fitted to ", cohort::whole(rows), " patients. It has not been validated on others."});
  model.provenance = provenance_after(model, prepared);
  // The prior's description is of other patients; whom the network excludes still holds.
  const text::Document earlier(model.population.or_else("{}").text(), "invalid_model");
  model.population =
      Json()
          .set("description",
               concat({text::plain(fitted.total().data, 6),
                       model.on_synthetic ? " synthetic patients." : " patients of a local cohort.",
                       cohort::subset_sentence(cohort)}))
          .set("exclusions", copy_of(earlier.root()["exclusions"]))
          .set("cautions", copy_of(earlier.root()["cautions"]));
  return Json()
      .set("warnings", validation::json_of(prepared.observations.cautions))
      .set("notes", Json(cohort.table().notes()).or_else("[]"))
      .set("network", json_of(model, *prepared.catalogue))
      .set("n", rows)
      .set("without_outcome", cohort.rows() - rows - prepared.held_out.size() - prepared.mistimed)
      .set("sources", prepared.observations.sources)
      .set("prior_share", fitted.total().prior_share())
      .set("em_iterations", fitted.iterations)
      .set("converged", fitted.converged);
}

Json learn(const Prepared& prepared, std::span<const bayes::Structure> replicates,
           const cohort::Progress& progress) {
  const auto& problem = prepared.problem;
  const auto knowledge = problem.knowledge(problem.offered);
  bayes::Search search(problem.cases, knowledge, problem.settings.seed);
  std::vector<bayes::Found> found;
  for (std::uint32_t start = 0; start < problem.settings.restarts; ++start) {
    found.push_back(search.run(start, start + 1));
    progress(double(start) / problem.settings.restarts);
  }
  const auto densest = bayes::Search::merge(found);
  const auto best = search.usable(densest);
  const auto fitted = bayes::fit(best.structure, problem.cases, knowledge.parameters);
  const auto roc = roc_of(fitted.network, problem.event(), problem.cases);
  const double threshold = youden_threshold(roc);
  auto model = problem.learned(fitted, problem.offered);
  model.decision.threshold = threshold;
  model.decision.performance.push(
      performance_json("Apparent: the rows that it was learned from", roc, threshold));

  Json confidence;
  for (const auto& [edge, strength, direction] : replicates.empty()
                                                     ? std::vector<bayes::EdgeConfidence>()
                                                     : bayes::EdgeBootstrap::merge(replicates)) {
    confidence.push(Json()
                        .set("from", model.nodes[edge.from].name)
                        .set("to", model.nodes[edge.to].name)
                        .set("strength", strength)
                        .set("direction", direction));
  }
  return result_json(prepared, model, fitted)
      .set("priors", problem.offered.name())
      .set("score", best.score)
      .set("edges_dropped",
           bayes::edges_of(densest.structure).size() - bayes::edges_of(best.structure).size())
      .set("apparent", accuracy_json(roc, threshold))
      .set("confidence", confidence);
}

Json update(const Prepared& prepared) {
  const auto& problem = prepared.problem;
  auto model = problem.model;
  if (has_learned_from(model, prepared))
    throw Error("invalid_cases",
                "The network has learned from some or all of these cases already, and would count "
                "them twice. Update it with the new rows alone.");
  const bool earlier = model.fitted().has_value();
  const auto fitted = bayes::update(before_update(problem), problem.cases);
  model.adopt(fitted);
  model.checked = concat({earlier ? model.checked : "", earlier ? " " : "",
                          "Its tables were updated, and its edges and threshold kept."});
  return result_json(prepared, model, fitted);
}

}  // namespace gynrisk::network_study
