#include "engine/engine.hpp"

#include <algorithm>
#include <utility>

#include "assessment/assessment.hpp"
#include "catalogue/files.hpp"
#include "engine/earlier_version.hpp"
#include "engine/reply.hpp"
#include "engine/results.hpp"
#include "error.hpp"
#include "scoring/model_file.hpp"
#include "text/strings.hpp"

namespace gynrisk::engine {
namespace {

using scoring::Model;
using text::concat;
using text::Document;
using text::Json;
using text::Place;

std::string_view source_among(std::span<const catalogue::File> files, std::string_view id) {
  const auto found = std::ranges::find(files, id, &catalogue::File::id);
  return found == files.end() ? std::string_view() : found->json;
}

std::string_view built_in_model(std::string_view id) {
  return source_among(catalogue::models(), id);
}

Json as_list(std::span<const catalogue::File> files) {
  return Json::list(files, [](const catalogue::File& file) { return Json::verbatim(file.json); });
}

std::string compact(std::string_view json) { return Document(json, "invalid_model").root().json(); }

}  // namespace

Engine::Engine() : library_{.model_source = built_in_model} {
  auto findings = std::make_shared<findings::Catalogue>();
  findings->extend(Document(catalogue::findings(), "invalid_catalogue").root());
  library_.catalogue = std::move(findings);
}

const Model& Engine::model(std::string_view id) {
  for (const auto& known : models_) {
    if (known->id == id) return *known;
  }
  const auto source = built_in_model(id);
  if (source.empty())
    throw Error("unknown_model", concat({text::in_quotes(id), " is not a model."}));
  try {
    return *models_.emplace_back(std::make_unique<Model>(scoring::read_model(source, library_)));
  } catch (const Error& error) {
    throw Error("known_answer_failed",
                concat({id, " failed its check of known answers: ", error.what()}));
  }
}

const Model& Engine::add_model(std::string_view source) {
  auto added = std::make_unique<Model>(scoring::read_model(source, library_));
  if (const auto own = built_in_model(added->id); !own.empty()) {
    if (compact(own) == compact(source)) return model(added->id);
    if (const auto earlier = as_earlier_version(source, own)) return add_model(*earlier);
    throw Error(
        "invalid_model",
        concat({"id: ", text::in_quotes(added->id),
                " is a built-in model, and this file differs from it. Give it an id of its own."}));
  }
  // It points into the models.
  last_ = {};
  std::erase_if(models_, [&](const auto& known) { return known->id == added->id; });
  return *models_.emplace_back(std::move(added));
}

assessment::Question Engine::question(const Place& id) {
  if (!id) return {};
  const auto known = std::ranges::find(questions_, id.text(), &assessment::Question::id);
  if (known != questions_.end()) return *known;
  const auto source = source_among(catalogue::questions(), id.text());
  if (source.empty())
    throw Error("unknown_question", concat({text::in_quotes(id.text()), " is not a question."}));
  return questions_.emplace_back(
      assessment::read_question(Document(source, "invalid_question").root()));
}

Json Engine::assess(const Place& request) {
  request.allow(
      {"question", "models", "findings", "masses", "units", "unfinished", "explain", "changes"});
  auto question = this->question(request["question"]);
  std::vector<const Model*> chosen;
  for (const auto& id : request["models"] ? request["models"].texts() : question.models)
    chosen.push_back(&model(id));

  assessment::Case given{.woman = scoring::read_entries(request["findings"], request["units"]),
                         .unfinished = request["unfinished"].text_or("")};
  for (const auto& mass : request["masses"].items())
    given.masses.push_back(scoring::read_entries(mass, request["units"]));
  if (given.masses.empty()) {
    given.masses.emplace_back();
    question.also.clear();
  }
  if (!request["changes"].flag()) last_ = {};
  Sheets now{assessment::assess(question, chosen, given, last_.assessment),
             request["explain"].texts()};
  Json reply = json_of(now, last_);
  last_ = std::move(now);
  return reply;
}

Json Engine::perform(std::string_view operation, std::string_view request) {
  if (operation == "version") return GYNRISK_VERSION;
  if (operation == "findings") return Json::verbatim(catalogue::findings());
  if (operation == "questions") return as_list(catalogue::questions());
  if (operation == "models") return as_list(catalogue::models());
  if (operation == "add_model") return json_of(add_model(request));

  const Document document(request, "invalid_request");
  const Place given = document.root();
  if (operation == "assess") return assess(given);
  const Model& named = model(given["model"].text());
  if (operation == "describe") return json_of(named);
  for (const auto& unit : given["units"].members()) {
    if (!named.catalogue->find(unit.key())) unit.refuse("is not a finding");
  }
  const findings::Examination examination(*named.catalogue,
                                          scoring::read_entries(given["findings"], given["units"]));
  if (operation == "calculate" || operation == "explain") {
    return json_of(assessment::Answer{scoring::calculate(named, examination), &examination},
                   operation == "explain" ? Detail::tipping_points : Detail::result);
  }
  throw Error("invalid_request", concat({text::in_quotes(operation), " is not an operation."}));
}

std::string Engine::respond(std::string_view operation, std::string_view request) {
  return reply_with([&] { return perform(operation, request); });
}

}  // namespace gynrisk::engine
