#include "studies/definition/assembly.hpp"

#include <algorithm>

#include "scoring/model_file.hpp"
#include "studies/definition/bands.hpp"
#include "studies/definition/examples.hpp"
#include "studies/definition/printed.hpp"
#include "text/copying.hpp"
#include "text/numbers.hpp"

namespace gynrisk::definition {
namespace {

using scoring::ModelParts;
using text::concat;
using text::Json;
using text::JsonCursor;

std::string typed_or(const JsonCursor& place, std::string_view otherwise) {
  const auto typed = typed_at(place);
  return typed.empty() ? std::string(otherwise) : typed;
}

std::string id_of(const JsonCursor& definition, const scoring::Library& library) {
  const auto name = typed_at(definition["name"]);
  auto id = scoring::slug_of(typed_or(definition["id"], name));
  if (id.empty()) {
    // A name in another script has no letters for an id, and must still differ from the next.
    std::uint32_t hash = 0;
    for (const char byte : name) hash = 31 * hash + std::uint8_t(byte);
    id = "model-" + text::plain(hash);
  }
  return library.model_source(id).empty() ? id : id + "-entered";
}

ModelParts header_of(const JsonCursor& definition, const scoring::Library& library) {
  return {.id = id_of(definition, library),
          .version = "1.0." + text::plain(definition["revision"].number_or(0)),
          .name = typed_or(definition["name"], "Unnamed"),
          .summary = "A published model, typed in from its table.",
          .event = typed_or(definition["event"], "the outcome"),
          .citation = typed_or(definition["citation"], "No citation was given."),
          .checked = "Not yet.",
          .description = typed_or(definition["population"], "The population was not given.")};
}

/// Writes the exclusions, and returns the findings that they read.
findings::FindingSet write_exclusions(const JsonCursor& list, Vocabulary& vocabulary,
                                      Remarks& remarks, ModelParts& file) {
  findings::FindingSet reads;
  const auto items = list.items();
  for (std::size_t at = 0; at < items.size(); ++at) {
    remarks.attempt({"exclusions", at}, [&] {
      const Factor when = read_factor(items[at]["when"]);
      const auto formula = vocabulary.compile({&when, 1});
      if (formula.term.type != expression::Type::condition)
        refuse({"Say which values it leaves out."});
      const auto reason = typed_at(items[at]["reason"]);
      if (reason.empty()) refuse({"Say why the model does not apply."});
      reads.add(formula.reads);
      file.exclusions.push(Json().set("when", formula.text).set("asked", true).set("text", reason));
    });
  }
  return reads;
}

/// What an example may give: the terms' findings, and those from which they follow.
findings::FindingSet inputs_of(const Equations& equations, const findings::Catalogue& catalogue) {
  findings::FindingSet inputs;
  for (const auto at : equations.reads()) inputs.add(catalogue.rules(at).sources);
  return inputs;
}

scoring::Model compiled(const ModelParts& file, const scoring::Library& library) {
  return scoring::read_model(write_model(file).text(), library);
}

void record_check(const Examples& examples, ModelParts& file) {
  file.unchecked = !examples.confirm;
  file.checked = "Typed in from its source. " + examples.account;
  file.examples = examples.agreeing;
  if (file.unchecked)
    file.cautions.push(Json().set(
        "text", concat({"This model may have been typed in wrongly. ", examples.account})));
}

Json questions_json(const scoring::Library& library) {
  return Json::list(library.questions, [](const auto& file) {
    return Json().set("id", file->root()["id"].text()).set("title", file->root()["title"].text());
  });
}

}  // namespace

Json assemble(const JsonCursor& definition, const scoring::Library& library) {
  Remarks remarks;
  Vocabulary vocabulary(*library.catalogue, read_own_findings(definition["findings"]), remarks);
  const Equations equations(definition, vocabulary, remarks);
  const Bands bands(definition, equations.gives_score, remarks);
  ModelParts file = header_of(definition, library);
  const auto excluding = write_exclusions(definition["exclusions"], vocabulary, remarks, file);
  const auto question = typed_at(definition["question"]);
  if (!question.empty() && question != "none" && library.question(question) == nullptr)
    remarks.fault({"question"},
                  concat({text::in_quotes(question), " is not a clinical question."}));
  const auto inputs = inputs_of(equations, vocabulary.catalogue());

  Json reply;
  if (!remarks.has_faults()) {
    remarks.attempt({"terms"}, [&] {
      vocabulary.declare(equations.reads(), excluding, file);
      bands.write(equations.write(definition, vocabulary.catalogue(), file), file);
      if (question != "none")
        file.question =
            question.empty() ? plain_question(compiled(file, library), library) : question;
      const Examples examples(definition["examples"], compiled(file, library), equations,
                              vocabulary, inputs);
      record_check(examples, file);
      file.extensions.set("definition",
                          text::without(definition, {"format"}).set("format", definition_format));
      reply.set("examples", examples.verdicts)
          .set("checked", examples.confirm)
          .set("account", examples.account)
          .set("question", file.question);
      // A name is not needed to run the examples.
      if (!typed_at(definition["name"]).empty())
        reply.set("file", Json::verbatim(compiled(file, library).source));
    });
  }
  if (typed_at(definition["name"]).empty()) remarks.fault({"name"}, "Give the model a name.");

  return reply.set("problems", remarks.json())
      .set("formulas", equations.all[0].understood)
      .set("fallback_formulas", equations.all.size() > 1 ? equations.all[1].understood : Json())
      .set("gives_score", equations.gives_score)
      .set("gives_risk", !equations.gives_score || bands.give_risk())
      .set("inputs",
           Json::list(inputs, [&](auto at) { return vocabulary.key_of(at); }).or_else("[]"))
      .set("findings", vocabulary.json())
      .set("questions", questions_json(library));
}

}  // namespace gynrisk::definition
