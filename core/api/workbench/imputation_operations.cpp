#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "api/workbench/imputation_job.hpp"
#include "api/workbench/session.hpp"
#include "scoring/model_file.hpp"
#include "text/strings.hpp"

namespace gynrisk::workbench {
namespace {

using imputation::ImputationProblem;
using imputation::Placement;
using stats::ImputedColumn;
using text::Json;
using text::JsonCursor;

Json placement_json(const Placement& placement) {
  return Json()
      .set("model", placement.model_source)
      .set("inputs", Json::list(placement.inputs, [](const Placement::Input& input) {
                       return Json()
                           .set("finding", input.finding)
                           .set("column", input.column)
                           .set("value", input.value)
                           .set("always", input.always_applies);
                     }).or_else("[]"));
}

Placement read_placement(const JsonCursor& place, const scoring::Library& library) {
  Placement made{place["model"] ? scoring::read_model(place["model"].text(), library).catalogue
                                : library.catalogue};
  for (const auto& input : place["inputs"].items()) {
    made.inputs.push_back(
        {position(input["finding"]),
         input["column"] ? std::optional(position(input["column"])) : std::nullopt,
         input["value"].number_or(expression::missing), input["always"].flag()});
  }
  return made;
}

/// Columns of numbers that are in memory already, one after another.
Json plan_columns(Call& call) {
  ImputationProblem problem{.seed = std::uint64_t(call.request["seed"].number())};
  for (auto left = position(call.request["columns"]); left > 0; --left) {
    auto& column = problem.columns.emplace_back(
        take_bytes<double>(call.input, position(call.request["rows"])));
    column.kind = stats::kind_by_skewness(column.values);
    const auto known =
        std::size_t(std::ranges::count_if(column.values, [](double x) { return !std::isnan(x); }));
    if (known < column.values.size() && known < stats::ChainedEquations::donors) {
      throw Error("invalid_argument",
                  text::concat({"Column ", cohort::whole(problem.columns.size()),
                                " has fewer than five values to impute from."}));
    }
  }
  pack_imputation(problem, call.output);
  return Json().set("units", position(call.request["imputations"]));
}

/// Passes the draws on: in each imputation, a value for every NaN, column after column.
Json merge_columns(Call& call) {
  call.output = call.input;
  return {};
}

}  // namespace

void pack_imputation(const ImputationProblem& problem, std::string& bytes) {
  const Json described =
      Json()
          .set("placements", Json::list(problem.placements, placement_json))
          .set("columns", Json::list(problem.columns, [](const ImputedColumn& column) {
                            return Json()
                                .set("kind", std::to_underlying(column.kind))
                                .set("share_of", column.share_of)
                                .set("ignored", column.ignored);
                          }).or_else("[]"));
  const std::size_t rows = problem.columns.empty() ? 0 : problem.columns[0].values.size();
  append_bytes<std::uint64_t>(
      bytes, std::array<std::uint64_t, 3>{problem.seed, rows, described.text().size()});
  bytes += described.text();
  for (const auto& column : problem.columns) append_bytes<double>(bytes, column.values);
}

ImputationProblem unpack_imputation(std::string_view bytes, const scoring::Library& library) {
  const auto head = take_bytes<std::uint64_t>(bytes, 3);
  const auto described = take_bytes<char>(bytes, std::size_t(head[2]));
  const text::Document document({described.data(), described.size()}, "invalid_request");
  ImputationProblem problem{.seed = head[0]};
  for (const auto& place : document.root()["columns"].items()) {
    auto& column = problem.columns.emplace_back(take_bytes<double>(bytes, std::size_t(head[1])),
                                                ImputedColumn::Kind(position(place["kind"])));
    if (place["share_of"]) column.share_of = std::uint32_t(position(place["share_of"]));
    for (const auto& other : place["ignored"].items())
      column.ignored.push_back(std::uint32_t(position(other)));
  }
  for (const auto& place : document.root()["placements"].items())
    problem.placements.push_back(read_placement(place, library));
  return problem;
}

Json run_imputations(Call& call) {
  const auto imputer = call.session.kept<imputation::Imputer>(std::string(call.input), [&] {
    return imputation::Imputer(unpack_imputation(call.input, call.session.engine().library()));
  });
  for (auto at = position(call.request["first"]); at < position(call.request["last"]); ++at)
    append_bytes<double>(call.output, imputer->draw(at));
  return {};
}

std::span<const Operation> imputation_operations() {
  static constexpr auto all = std::to_array<Operation>({{"impute.plan", plan_columns},
                                                        {"impute.run", run_imputations},
                                                        {"impute.merge", merge_columns}});
  return all;
}

}  // namespace gynrisk::workbench
