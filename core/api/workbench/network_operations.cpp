#include <algorithm>
#include <array>

#include "api/workbench/session.hpp"
#include "bayes/learning/edge_confidence.hpp"
#include "bayes/learning/search.hpp"
#include "option_error.hpp"
#include "studies/network/editing.hpp"
#include "studies/network/exploring.hpp"
#include "studies/network/files.hpp"
#include "studies/network/gevaert.hpp"
#include "studies/network/pasted.hpp"
#include "studies/network/predictors.hpp"
#include "studies/network/synthetic.hpp"
#include "studies/network/uncertainty.hpp"

namespace gynrisk::workbench {
namespace {

using network_study::Explorer;
using network_study::NetworkModel;
using network_study::Prepared;
using network_study::Problem;
using text::Json;

const scoring::Library& library_of(const Call& call) { return call.session.engine().library(); }

NetworkModel given_network(const Call& call) {
  return network_study::read_network_model(text::Document(call.input, "invalid_network").root());
}

std::uint64_t seed_of(const Call& call) {
  return static_cast<std::uint64_t>(call.request["seed"].number());
}

Json read_network(Call& call) {
  const auto id = call.request["model"];
  const auto model = network_study::open_network(
      id ? call.session.engine().model(id.text()).source : call.input, library_of(call));
  return json_of(model, *catalogue_of(model, library_of(call)));
}

Json write_network(Call& call) {
  const auto format = call.request["format"].one_of({"bif", "net", "xdsl", "xmlbif", "model"});
  call.output = format == 4
                    ? model_file_of(given_network(call), library_of(call))
                    : export_network(given_network(call), static_cast<bayes::Format>(format));
  return {};
}

Json edit_network(Call& call) {
  const auto model = given_network(call);
  const auto catalogue = catalogue_of(model, library_of(call));
  return json_of(edited(model, call.request["edit"], *catalogue), *catalogue);
}

Json read_cut_points(Call& call) {
  const auto& catalogue = *library_of(call).catalogue;
  const auto& name = call.request["name"].text();
  const auto known = catalogue.find(name);
  return network_study::read_cut_points(
      known ? catalogue[*known] : findings::Finding{.label = name}, call.request["text"]);
}

Json sample_network(Call& call) {
  const auto model = given_network(call);
  const std::size_t most = 5'000'000 / model.nodes.size();
  const auto rows = static_cast<std::uint32_t>(call.request["rows"].number());
  if (rows > most)
    throw OptionError("rows", "must be " + std::to_string(most) + " at most for this network");
  return synthetic_rows(model, *catalogue_of(model, library_of(call)), rows, seed_of(call));
}

/// The network with the request's `key`, which `network.compile` has been given.
std::shared_ptr<const Explorer> explorer_of(Call& call) {
  return call.session.kept<Explorer>(call.request["key"].json(), []() -> Explorer {
    throw Error("not_compiled", "The network has not been compiled.");
  });
}

Json compile_network(Call& call) {
  call.session.kept<Explorer>(call.request["key"].json(), [&] {
    const auto model = given_network(call);
    return Explorer(model, catalogue_of(model, library_of(call)));
  });
  return {};
}

Json find_sensitivity(Call& call) {
  return sensitivity_json(*explorer_of(call), call.request["evidence"],
                          position(call.request["entries"]));
}

Json find_interval(Call& call) {
  return interval_json(*explorer_of(call), call.request["evidence"], seed_of(call));
}

/// The input is each case's node states, -1 where unobserved. The output is each case's posteriors,
/// node after node. It has no room for a standard error, so it refuses to sample.
Json infer_cases(Call& call) {
  const auto explorer = explorer_of(call);
  Explorer::Observed observed(explorer->model().nodes.size());
  while (!call.input.empty()) {
    std::ranges::transform(
        take_bytes<std::int16_t>(call.input, observed.size()), observed.begin(),
        [](auto state) { return state == -1 ? std::nullopt : std::optional(std::size_t(state)); });
    const auto answer = explorer->posteriors(observed);
    if (answer.sampling)
      throw Error("network_too_large",
                  "The network is too densely connected for an exact answer to one of the cases. "
                  "`infer` gives a sampled one, with its error.");
    for (const auto& marginal : answer.marginals) append_bytes<double>(call.output, marginal);
  }
  return {};
}

void append_cases(std::string& bytes, const bayes::Cases& cases) {
  for (std::size_t node = 0; node < cases.variables().size(); ++node)
    append_bytes(bytes, cases.column(node));
}

bayes::Cases take_cases(std::string_view& bytes, std::vector<bayes::Variable> variables,
                        std::size_t rows) {
  std::vector<std::vector<bayes::State>> columns(variables.size());
  for (auto& column : columns) column = take_bytes<bayes::State>(bytes, rows);
  return {std::move(variables), std::move(columns)};
}

/// A search on states that are in memory already, a column for each variable.
Json search_structure(Call& call) {
  std::vector<bayes::Variable> variables;
  for (const auto& variable : call.request["variables"].items())
    variables.push_back({variable["name"].text(), variable["states"].texts()});
  const auto cases = take_cases(call.input, variables, position(call.request["rows"]));
  const auto restarts = static_cast<std::uint32_t>(call.request["restarts"].number());
  const auto found =
      bayes::Search(cases,
                    {bayes::ParameterPrior(variables, call.request["prior_weight"].number())},
                    seed_of(call))
          .run(0, restarts);
  return Json()
      .set("score", found.score)
      .set("parents", Json::list(found.structure,
                                 [](const auto& parents) { return Json(parents).or_else("[]"); }));
}

Json list_candidates(Call& call) {
  return network_study::candidates_json(*call.session.cohort(call.request),
                                        library_of(call).catalogue);
}

std::shared_ptr<const Prepared> prepared_for(Call& call, bool hold_out) {
  return call.session.kept<Prepared>(recipe_key(call.request) + (hold_out ? "split" : ""), [&] {
    return network_study::prepare(call.session.cohort(call.request), call.request["recipe"],
                                  library_of(call), hold_out, call.request["date"].text_or(""));
  });
}

// A job's plan is a JSON text after its length, then the cases.

void append_problem(Call& call, const Problem& problem) {
  const Json plan = Json()
                        .set("nodes", json_of(problem.model))
                        .set("recipe", copy_of(call.request["recipe"]))
                        .set("rows", problem.cases.size());
  append_bytes<std::uint32_t>(call.output, std::array{std::uint32_t(plan.text().size())});
  call.output += plan.text();
  append_cases(call.output, problem.cases);
}

/// Decodes the job's plan. It is cached between ranges of replicates, together with everything
/// computed from the prior network.
std::shared_ptr<const Problem> plan_of(Call& call) {
  return call.session.kept<Problem>(std::string(call.input), [bytes = call.input]() mutable {
    const auto json = take_bytes<char>(bytes, take_bytes<std::uint32_t>(bytes, 1)[0]);
    const text::Document plan({json.data(), json.size()}, "invalid_request");
    auto model = network_study::read_network_model(plan.root()["nodes"]);
    const auto variables = bayes::variables_of(model.network());
    const auto rows = position(plan.root()["rows"]);
    return Problem(std::move(model), plan.root()["recipe"], take_cases(bytes, variables, rows));
  });
}

Json plan_learning(Call& call) {
  const auto prepared = prepared_for(call, false);
  append_problem(call, prepared->problem);
  return Json().set("units", prepared->problem.settings.bootstrap);
}

/// Outputs each replicate's structure: for each node, the number of its parents, then those.
Json run_learning(Call& call) {
  const auto plan = plan_of(call);
  const auto& problem = *plan;
  const bayes::EdgeBootstrap bootstrap(problem.cases, problem.knowledge(problem.offered),
                                       problem.settings.seed);
  for (const auto& structure : bootstrap.run(std::uint32_t(position(call.request["first"])),
                                             std::uint32_t(position(call.request["last"])))) {
    for (const auto& parents : structure) {
      append_bytes<std::size_t>(call.output, std::array{parents.size()});
      append_bytes<std::size_t>(call.output, parents);
    }
  }
  return {};
}

Json merge_learning(Call& call) {
  const auto prepared = prepared_for(call, false);
  std::vector<bayes::Structure> replicates(prepared->problem.settings.bootstrap,
                                           bayes::Structure(prepared->problem.model.nodes.size()));
  for (auto& structure : replicates) {
    for (auto& parents : structure)
      parents = take_bytes<std::size_t>(call.input, take_bytes<std::size_t>(call.input, 1)[0]);
  }
  return learn(*prepared, replicates, call.progress);
}

Json plan_study(Call& call) {
  const auto prepared = prepared_for(call, true);
  append_problem(call, prepared->problem);
  return Json().set("units", prepared->problem.settings.splits);
}

Json run_study(Call& call) {
  const auto plan = plan_of(call);
  const auto last = position(call.request["last"]);
  for (auto split = position(call.request["first"]); split < last; ++split)
    append_bytes<double>(call.output, run_split(*plan, std::uint32_t(split)));
  return {};
}

Json merge_study(Call& call) {
  const auto prepared = prepared_for(call, true);
  return conclude(*prepared, take_bytes<double>(call.input, call.input.size() / sizeof(double)),
                  call.request["recipe"]["network"]["m1"], call.progress);
}

Json update_network(Call& call) {
  if (!call.request["recipe"]["network"]["prior"])
    throw OptionError("network.prior", "must be the network to update");
  return network_study::update(*prepared_for(call, false));
}

}  // namespace

std::span<const Operation> network_operations() {
  static constexpr auto all = std::to_array<Operation>({
      {"network.read", read_network},
      {"network.write", write_network},
      {"network.edit", edit_network},
      {"network.cut_points", read_cut_points},
      {"network.sample", sample_network},
      {"network.compile", compile_network},
      {"network.infer",
       [](Call& call) { return explorer_of(call)->infer(call.request["evidence"]); }},
      {"network.explore",
       [](Call& call) { return explorer_of(call)->explore(call.request["evidence"]); }},
      {"network.sensitivity", find_sensitivity},
      {"network.interval", find_interval},
      {"network.look_up", [](Call& call) { return explorer_of(call)->look_up(); }},
      {"network.infer_cases", infer_cases},
      {"network.search", search_structure},
      {"network.candidates", list_candidates},
      {"network.update", update_network},
      {"network.learn.plan", plan_learning},
      {"network.learn.run", run_learning},
      {"network.learn.merge", merge_learning},
      {"network.study.plan", plan_study},
      {"network.study.run", run_study},
      {"network.study.merge", merge_study},
  });
  return all;
}

}  // namespace gynrisk::workbench
