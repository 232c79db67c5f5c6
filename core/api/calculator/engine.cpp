#include "api/calculator/engine.hpp"

#include <algorithm>
#include <utility>

#include "api/calculator/earlier_version.hpp"
#include "api/calculator/estimates.hpp"
#include "api/calculator/reply.hpp"
#include "api/calculator/sheets.hpp"
#include "assessment/alarm.hpp"
#include "assessment/unit_threshold.hpp"
#include "error.hpp"
#include "scoring/model_file.hpp"
#include "text/strings.hpp"

namespace gynrisk::calculator {
namespace {

using assessment::Question;
using scoring::Model;
using text::concat;
using text::Document;
using text::Json;
using text::JsonCursor;

std::string_view source_among(std::span<const catalogue::File> files, std::string_view id) {
  const auto found = std::ranges::find(files, id, &catalogue::File::id);
  return found == files.end() ? std::string_view() : found->json;
}

Json as_list(std::span<const catalogue::File> files) {
  return Json::list(files, [](const catalogue::File& file) { return Json::verbatim(file.json); });
}

std::string compact(std::string_view json) { return Document(json, "invalid_model").root().json(); }

/// The ids of the entries that are not blank.
std::vector<std::string> ids_of(std::span<const findings::Entry> entries) {
  std::vector<std::string> ids;
  for (const auto& entry : entries) {
    if (!entry.is_blank()) ids.push_back(entry.id);
  }
  return ids;
}

}  // namespace

Engine::Engine(catalogue::Files files)
    : files_(std::move(files)), library_{.model_source = [this](std::string_view id) {
        return source_among(files_.models, id);
      }} {
  auto findings = std::make_shared<findings::Catalogue>();
  findings->extend(Document(files_.findings, "invalid_catalogue").root());
  library_.catalogue = std::move(findings);
  for (const auto& file : files_.questions)
    library_.questions.push_back(std::make_shared<Document>(file.json, "invalid_question"));
}

const Model& Engine::model(std::string_view id) {
  for (const auto& known : models_) {
    if (known->id == id) return *known;
  }
  const auto source = library_.model_source(id);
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
  if (const auto own = library_.model_source(added->id); !own.empty()) {
    if (compact(own) == compact(added->source)) return model(added->id);
    if (const auto earlier = as_earlier_version(source, own)) return add_model(*earlier);
    throw Error(
        "invalid_model",
        concat({"id: ", text::in_quotes(added->id),
                " is a built-in model, and this file differs from it. Give it an id of its own."}));
  }
  // The cached panel holds pointers to models that may be erased below.
  panel_ = {};
  for (auto* const list : {&models_, &guests_})
    std::erase_if(*list, [&](const auto& known) { return known->id == added->id; });
  return *models_.emplace_back(std::move(added));
}

const Question& Engine::question(std::string_view id) {
  for (const auto& known : questions_) {
    if (known->id == id) return *known;
  }
  const auto* const file = library_.question(id);
  if (file == nullptr)
    throw Error("unknown_question", concat({text::in_quotes(id), " is not a question."}));
  return *questions_.emplace_back(
      std::make_unique<Question>(assessment::read_question(file->root(), library_)));
}

const Question* Engine::question_for(const Model& model, std::span<const std::string> findings) {
  if (!model.question.empty()) return &question(model.question);
  for (const auto& file : library_.questions) {
    const auto marks = file->root()["recognised_by"].texts();
    if (std::ranges::find_first_of(marks, findings) != marks.end())
      return &question(file->root()["id"].text());
  }
  return nullptr;
}

const Question* Engine::shared_question(std::span<const std::string> models,
                                        std::span<const std::string> findings) {
  const Model* named = nullptr;
  for (const auto& id : models) {
    const Model& one = model(id);
    if (named == nullptr || named->question.empty()) named = &one;
    if (!one.question.empty() && one.question != named->question) return nullptr;
  }
  return named == nullptr ? nullptr : question_for(*named, findings);
}

const Model& Engine::under(const Question* question, const Model& model) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the engine owns every model
  if (question == nullptr || question->id == model.question) return model;
  for (const auto& guest : guests_) {
    if (guest->id == model.id && guest->question == question->id) return *guest;
  }
  return *guests_.emplace_back(
      std::make_unique<Model>(scoring::under_question(model, question->id, library_)));
}

void Engine::choose_panel(const JsonCursor& request, const assessment::Case& given) {
  const Question* asked = request["question"] ? &question(request["question"].text()) : nullptr;
  const auto ids =
      request["models"] || asked == nullptr ? request["models"].texts() : asked->models;
  if (asked == nullptr) asked = shared_question(ids, ids_of(given.woman));
  assessment::Panel panel{asked};
  for (const auto& id : ids) {
    const Model& one = model(id);
    if (one.unchecked && (request["question"] || ids.size() > 1)) {
      throw Error("unchecked_model",
                  concat({one.name,
                          " cannot join a clinic page until it agrees with a worked "
                          "example. Add one under My models."}));
    }
    panel.models.push_back(&under(asked, one));
  }
  if (request["lead"]) {
    panel.lead = panel.shown(request["lead"].text());
    if (panel.lead == nullptr || panel.lead->illustrative)
      request["lead"].refuse("must be one of the case’s models, and not an illustrative one");
  }
  const bool models_count = asked != nullptr && asked->lead_counts();
  if (models_count) {
    for (const auto& lead : asked->leads) {
      if (!std::ranges::contains(ids, lead.model) &&
          !std::ranges::contains(panel.unshown, &model(lead.model)))
        panel.unshown.push_back(&model(lead.model));
    }
    choose_grading(panel, given);
  }
  if (panel == panel_) return;
  pathway_ = models_count ? pathway_of_models(panel) : std::nullopt;
  panel_ = std::move(panel);
}

Json Engine::assess(const JsonCursor& request) {
  request.allow({"question", "models", "lead", "findings", "masses", "visits", "units",
                 "unfinished", "explain", "narrate", "now"});
  assessment::Case given{.woman = scoring::read_entries(request["findings"], request["units"]),
                         .unfinished = request["unfinished"].text_or(""),
                         .now = request["now"].number_or(HUGE_VAL)};
  for (const auto& mass : request["masses"].items())
    given.masses.push_back(scoring::read_entries(mass, request["units"]));
  for (const auto& visit : request["visits"].items()) {
    visit.allow({"hcg", "time", "red_flags"});
    given.visits.push_back(scoring::read_entries(visit, request["units"]));
  }
  choose_panel(request, given);
  const auto assessed = assessment::assess(panel_, pathway_ ? &*pathway_ : nullptr, given);
  const Question* asked = panel_.question;
  Json reply = json_of(assessed, asked, request["explain"].texts());
  if (asked == nullptr) return reply;
  if (asked->has_episodes) reply.set("episode", json_of(assessment::visits_of(*asked, given)));
  if (request["narrate"].flag()) {
    const auto narrative = library_.question(asked->id)->root()["narrative"];
    const auto passages =
        assessment::narrate(narrative, library_, asked->safeguards.model, assessed.sheets);
    reply.set("narrative", json_of(passages, wording_of(*asked, assessed)));
  }
  return reply;
}

Json Engine::calculate(const JsonCursor& request, Detail detail) {
  const Model& named = model(request["model"].text());
  for (const auto& unit : request["units"].members()) {
    if (!named.catalogue->find_entry(unit.key())) unit.refuse("is not a finding");
  }
  const auto entries = scoring::read_entries(request["findings"], request["units"]);
  const findings::Examination examination(*named.catalogue, entries,
                                          request["now"].number_or(HUGE_VAL));
  const Question* asked = question_for(named, ids_of(entries));
  auto result = scoring::calculate(under(asked, named), examination);
  if (asked != nullptr) {
    // The safeguards read the built-in findings, which a model's own may hide.
    std::optional<findings::Examination> built_in;
    if (named.catalogue != library_.catalogue) built_in.emplace(*library_.catalogue, entries);
    assessment::mark_unit_threshold(*asked, examination, result);
    assessment::outrank(safeguard_for(asked->safeguards, built_in ? *built_in : examination),
                        result);
  }
  return json_of(assessment::Answer{std::move(result), &examination}, detail);
}

Json Engine::perform(std::string_view operation, std::string_view request) {
  if (operation == "version") return GYNRISK_VERSION;
  if (operation == "findings") return Json::verbatim(files_.findings);
  if (operation == "questions") return as_list(files_.questions);
  if (operation == "models") return as_list(files_.models);
  if (operation == "add_model") return json_of(add_model(request));

  const Document document(request, "invalid_request");
  const JsonCursor given = document.root();
  if (operation == "assess") return assess(given);
  if (operation == "describe") return json_of(model(given["model"].text()));
  if (operation == "calculate") return calculate(given, Detail::result);
  if (operation == "explain") return calculate(given, Detail::tipping_points);
  if (operation == "compare_estimates") return compare_estimates(given);
  throw Error("invalid_request", concat({text::in_quotes(operation), " is not an operation."}));
}

std::string Engine::respond(std::string_view operation, std::string_view request) {
  return reply_with([&] { return perform(operation, request); });
}

}  // namespace gynrisk::calculator
