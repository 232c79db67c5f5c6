#include "engine/sheets.hpp"

#include <algorithm>

#include "assessment/conclusion_wording.hpp"
#include "engine/results.hpp"

namespace gynrisk::engine {
namespace {

using assessment::Answer;
using assessment::Field;
using assessment::Sheet;
using text::Json;

Json field_of(const Field& field) {
  const auto& finding = *field.finding;
  const auto option = std::ranges::find(finding.options, field.value, &findings::Option::value);
  Json made;
  made.set("id", finding.id);
  made.set("asked", Json::flag(field.asked));
  made.set("entered", Json::flag(field.entered));
  made.set("value", field.value);
  if (option != finding.options.end()) made.set("option", option->id);
  made.set("text", field.text);
  made.set("implied", field.implied);
  made.set("comparator", comparator_of(field.side));
  made.set("of_safeguards", Json::flag(field.of_safeguards));
  made.set("problems", Json::list(field.problems, problem_of));
  return made;
}

Json fields_of(const Sheet& now, const Sheet& before) {
  Json fields;
  for (std::size_t at = 0; at < now.fields.size(); ++at) {
    const bool is_as_before = at < before.fields.size() && now.fields[at] == before.fields[at];
    fields.push(is_as_before ? Json() : field_of(now.fields[at]));
  }
  return fields.or_else("[]");
}

Detail detail_of(const Sheets& sheets, const Sheet& sheet, std::size_t at) {
  const auto& model = *sheet.answers[at].result.model;
  if (std::ranges::contains(sheets.explained, model.id)) return Detail::tipping_points;
  return sheet.lead.value_or(at) == at || !model.networks.empty() ? Detail::why : Detail::result;
}

Json results_of(const Sheets& now, const Sheets& before, std::size_t mass) {
  const Sheet& sheet = now.assessment.sheet(mass);
  const Sheet& old = before.assessment.sheet(mass);
  const auto is_as_before = [&](std::size_t at, Detail detail) {
    if (at >= old.answers.size() || detail != detail_of(before, old, at)) return false;
    const Answer& answer = sheet.answers[at];
    // An explanation draws on the examination too, so equal results do not make it the same.
    return answer.origin == assessment::Origin::carried_over ||
           (detail == Detail::result && answer.unfinished == old.answers[at].unfinished &&
            answer.result == old.answers[at].result);
  };
  Json results;
  for (std::size_t at = 0; at < sheet.answers.size(); ++at) {
    const Detail detail = detail_of(now, sheet, at);
    results.push(is_as_before(at, detail) ? Json() : json_of(sheet.answers[at], detail));
  }
  return results;
}

Json conclusion_of(const assessment::Question& question, const assessment::Assessment& assessed) {
  const auto& conclusion = *assessed.conclusion;
  const auto words = wording_of(question, assessed);
  std::vector<std::string> missing;
  Json awaited;
  for (const auto& [finding, mass] : conclusion.awaited) {
    if (!std::ranges::contains(missing, finding->id)) missing.push_back(finding->id);
    awaited.push(Json().set("finding", finding->id).set("mass", mass));
  }
  Json made;
  if (conclusion.action) made.set("action", name_of(*conclusion.action));
  made.set("settled", conclusion.settled);
  made.set("text", words.text());
  if (!question.side.empty()) made.set("mass", conclusion.mass);
  made.set("missing", missing);
  made.set("awaited", awaited);
  made.set("alarmed", Json::flag(conclusion.alarmed));
  if (const auto& due = conclusion.due)
    made.set("due", Json().set("at", due->at).set("local", Json::flag(due->local)));
  return made.set("display", Json()
                                 .set("level", name_of(words.level))
                                 .set("title", words.title)
                                 .set("advice", words.advice)
                                 .set("reasons", words.reasons)
                                 .set("cautions", words.cautions)
                                 .set("bases", words.bases)
                                 .set("patient", words.patient)
                                 .set("number_for_patient", Json::flag(words.number_for_patient)));
}

}  // namespace

Json json_of(const Sheets& now, const Sheets& before) {
  Json sheets;
  for (std::size_t mass = 0; mass < now.assessment.sheets.size(); ++mass) {
    const Sheet& sheet = now.assessment.sheets[mass];
    const auto id_at = [&](std::size_t at) -> std::string_view {
      return sheet.answers[at].result.model->id;
    };
    Json one;
    one.set("lead", sheet.lead ? id_at(*sheet.lead) : "");
    one.set("higher", Json::list(sheet.higher, id_at));
    one.set("lower", Json::list(sheet.lower, id_at));
    one.set("fields", fields_of(sheet, before.assessment.sheet(mass)));
    one.set("results", results_of(now, before, mass));
    sheets.push(one);
  }
  Json made;
  if (now.question != nullptr)
    made.set("question", now.question->id)
        .set("conclusion", conclusion_of(*now.question, now.assessment));
  return made.set("worst", now.assessment.worst).set("sheets", sheets);
}

}  // namespace gynrisk::engine
