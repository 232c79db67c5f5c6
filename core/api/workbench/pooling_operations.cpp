#include <algorithm>
#include <array>

#include "api/options.hpp"
#include "api/workbench/validation_study.hpp"
#include "studies/pooling/pool.hpp"
#include "studies/pooling/summarising.hpp"
#include "studies/pooling/summary_file.hpp"
#include "studies/validation/figures.hpp"
#include "studies/validation/groups.hpp"
#include "studies/validation/recalibration.hpp"
#include "text/copying.hpp"
#include "text/strings.hpp"

namespace gynrisk::workbench {
namespace {

using cohort::PredictorChoice;
using text::concat;
using text::Json;

constexpr std::size_t most_centres = 100;

/// Checks a protocol, or completes a draft, and says what its names stand for.
Json check_protocol(Call& call) {
  const auto protocol = opened_protocol(call.session, call.request["protocol"]);
  const auto& built_in = *call.session.engine().library().catalogue;
  const auto described = [&](const std::string& name) {
    const auto finding = built_in.find(name);
    if (!finding) return Json().set("name", name).set("label", name);
    const auto& units = built_in[*finding].units;
    return Json()
        .set("name", name)
        .set("label", built_in[*finding].label)
        .set("is_finding", true)
        .set("unit", units.empty() ? Json() : units[0].spellings[0]);
  };
  const auto of_predictor = [&](const PredictorChoice& choice) {
    if (choice.kind != PredictorChoice::Kind::model)
      return described(choice.name)
          .set("is_risk", Json::flag(choice.kind == PredictorChoice::Kind::risk));
    return with_model(call.session, protocol, choice.name, [&](const scoring::Model& model) {
      return Json()
          .set("name", model.id)
          .set("label", model.name)
          .set("is_risk", Json::flag(cohort::gives_own_risk(model)));
    });
  };
  return Json()
      .set("protocol", protocol.json())
      .set("code", protocol.code())
      .set("predictors", Json::list(protocol.predictors, of_predictor))
      .set("subgroups", Json::list(protocol.subgroups, described).or_else("[]"));
}

Json summarise_centre(Call& call) {
  const std::string centre(text::trimmed(call.request["centre_name"].text()));
  if (centre.empty() || centre.size() > 200)
    throw OptionError("centre_name", "must be a name of 1 to 200 letters");
  const auto study = study_for(call, true);
  if (!study->prepared.plan.centre.empty())
    throw OptionError("validate.centre", "cannot go with a summary, which is of one centre");
  const auto protocol = protocol_for(call, *study);
  auto [summary, trimmed] =
      pooling::summarise(evaluated_study(call, study, {}, call.progress)->evaluation, protocol,
                         pooling::Audience::coordinator);
  summary.centre = centre;
  summary.date = call.request["date"].text_or("");
  summary.synthetic = call.request["synthetic"].flag();
  const auto all = study->prepared.cohort->tally();
  return Json()
      .set("file", pooling::write_summary(summary, protocol.protocol))
      .set("code", protocol.protocol.code())
      .set("trimmed_rows", trimmed)
      .set("both_outcomes", all.events > 0 && all.non_events > 0)
      .set("warnings", validation::json_of(study->prepared.cautions));
}

void add_summary(pooling::Multicentre& to, const std::string& content) {
  std::optional<text::Document> document;
  try {
    document.emplace(content, "invalid_summary");
  } catch (const Error&) {
    throw Error("invalid_summary", "This is not a centre’s summary: it is not valid JSON.");
  }
  const auto file = document->root();
  pooling::require_summary_format(file);
  const text::Document request(
      Json().set("protocol", copy_of(file["protocol"])).or_else("{}").text(), "invalid_summary");
  const text::Document completed(api::completed_request("protocol", request.root()).text(),
                                 "invalid_summary");
  const auto protocol = pooling::read_protocol(completed.root()["protocol"]);
  if (protocol.predictors.empty() || protocol.knots.size() < 3)
    file["protocol"].refuse("is not complete");
  pooling::add_centre(to, pooling::read_summary(file, protocol), protocol);
}

/// From the request's summaries, or from its table's column of centres.
std::shared_ptr<const pooling::Multicentre> centres_to_pool(Call& call) {
  if (call.request["table"]) return centres_for(call, call.progress);
  const auto files = call.request["summaries"].items();
  if (files.empty() || files.size() > most_centres)
    throw Error("invalid_summary", "A pool takes from 1 to 100 summaries.");
  auto study = std::make_shared<pooling::Multicentre>();
  for (const auto& file : files) {
    try {
      add_summary(*study, file["text"].text());
    } catch (const Error& error) {
      throw Error(error.code() == "invalid_recipe" ? "invalid_summary" : error.code(),
                  concat({file["name"].text(), ": ", error.what()}));
    }
  }
  // The order of the files must not matter.
  std::ranges::sort(study->centres, {}, &pooling::CentreSummary::centre);
  return study;
}

Json pool(Call& call) {
  return pooling::pool(*centres_to_pool(call), *call.session.engine().library().catalogue);
}

/// Of a model that is refitted to the rows that have a centre; nothing if the request has no table.
std::optional<Json> provenance_in_table(Call& call, const std::string& id) {
  if (!call.request["table"]) return std::nullopt;
  const auto study = study_for(call);
  const auto& prepared = study->prepared;
  const auto evaluated = evaluated_study(call, study, {}, call.progress);
  const auto centres = validation::few_groups(*prepared.cohort, prepared.plan.centre);
  for (const auto& one : evaluated->evaluation.predictors) {
    const auto& scored = one.predictor->scored;
    if (!scored || scored->model->id != id) continue;
    validation::Rows rows(one.rows().begin(), one.rows().end());
    std::erase_if(rows, [&](auto row) { return centres.codes[row] == cohort::Groups::none; });
    return validation::provenance_of(prepared, *scored->model, rows);
  }
  return std::nullopt;
}

Json recalibrate_from_pool(Call& call) {
  const auto study = centres_to_pool(call);
  const auto& predictors = study->protocol.predictors;
  const auto name = call.request["predictor"].text();
  const auto choice = std::ranges::find(predictors, name, &PredictorChoice::name);
  if (choice == predictors.end())
    throw Error("invalid_recipe",
                text::in_quotes(name) + " is not one of the protocol’s predictors.");
  if (choice->kind != PredictorChoice::Kind::model)
    validation::refuse_recalibration(name, "it is a column, and only a model has a file");
  return with_model(call.session, study->protocol, name, [&](const scoring::Model& model) {
    validation::require_version(model, choice->version);
    return pooling::recalibrate(*study, std::size_t(choice - predictors.begin()), model,
                                call.request["centre"].text_or(""), recalibration_asked(call, name),
                                provenance_in_table(call, name));
  });
}

}  // namespace

std::span<const Operation> pooling_operations() {
  static constexpr auto all =
      std::to_array<Operation>({{"protocol", check_protocol},
                                {"summary", summarise_centre},
                                {"pool", pool},
                                {"pool.recalibrate", recalibrate_from_pool},
                                {"validate.recalibrate_centres", recalibrate_from_pool}});
  return all;
}

}  // namespace gynrisk::workbench
