#include "api/calculator/sheets.hpp"

#include <algorithm>

#include "api/calculator/results.hpp"

namespace gynrisk::calculator {
namespace {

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

Json results_of(const Sheet& sheet, std::span<const std::string> explained) {
  Json results;
  for (std::size_t at = 0; at < sheet.answers.size(); ++at) {
    const auto& model = *sheet.answers[at].result.model;
    const bool leads = sheet.lead.value_or(at) == at;
    const Detail usual = leads || !model.networks.empty() ? Detail::why : Detail::result;
    results.push(json_of(sheet.answers[at], std::ranges::contains(explained, model.id)
                                                ? Detail::tipping_points
                                                : usual));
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
  if (const auto& due = conclusion.due) {
    made.set("next_step", Json()
                              .set("at", due->at)
                              .set("local", Json::flag(due->local))
                              .set("is_sample", Json::flag(due->is_sample)));
  }
  if (conclusion.rescan) made.set("scan_in_months", conclusion.rescan->advice->scan_in_months);
  return made.set("display",
                  Json()
                      .set("level", name_of(words.level))
                      .set("title", words.title)
                      .set("advice", words.advice)
                      .set("reasons", words.reasons)
                      .set("cautions", words.cautions)
                      .set("bases", words.bases)
                      .set("names_worrying_models", Json::flag(words.names_worrying_models))
                      .set("patient", words.patient())
                      .set("number_for_patient", Json::flag(words.number_for_patient)));
}

}  // namespace

Json json_of(const assessment::Assessment& assessment, const assessment::Question* question,
             std::span<const std::string> explained) {
  Json sheets;
  for (const Sheet& sheet : assessment.sheets) {
    const auto id_at = [&](std::size_t at) -> std::string_view {
      return sheet.answers[at].result.model->id;
    };
    Json one;
    one.set("lead", sheet.lead ? id_at(*sheet.lead) : "");
    one.set("higher", Json::list(sheet.higher, id_at));
    one.set("lower", Json::list(sheet.lower, id_at));
    one.set("fields", Json::list(sheet.fields, field_of).or_else("[]"));
    one.set("results", results_of(sheet, explained));
    sheets.push(one);
  }
  Json made;
  if (question != nullptr)
    made.set("question", question->id).set("conclusion", conclusion_of(*question, assessment));
  return made.set("worst", assessment.worst).set("sheets", sheets);
}

Json json_of(std::span<const assessment::Visit> visits) {
  const auto visit_of = [](const assessment::Visit& visit) {
    Json made;
    made.set("hcg", field_of(visit.hcg));
    made.set("time", field_of(visit.time));
    made.set("hours", visit.hours);
    made.set("change", visit.change);
    if (!visit.action) return made;
    made.set("action", name_of(*visit.action));
    made.set("title", visit.wording.title);
    made.set("level", name_of(visit.wording.level));
    return made.set("by_samples_alone", Json::flag(visit.by_samples_alone));
  };
  return Json().set("visits", Json::list(visits, visit_of)).set("next_sample", next_sample(visits));
}

Json json_of(std::span<const assessment::Passages> passages,
             const assessment::ConclusionWording& wording) {
  const auto sheet_of = [](const assessment::Passages& sheet) {
    Json made;
    for (const auto& [name, words] : sheet) made.set(name, words);
    return made.or_else("{}");
  };
  const auto line_of = [](const assessment::LayText& line) {
    return Json().set("id", line.id).set("text", line.text);
  };
  Json made;
  made.set("sheets", Json::list(passages, sheet_of));
  made.set("reasons", wording.other_reasons);
  made.set("waiting", wording.waiting);
  made.set("next", Json::list(wording.next, line_of));
  made.set("meaning", Json::list(wording.meaning, line_of));
  return made.set("help", Json::list(wording.help, line_of));
}

}  // namespace gynrisk::calculator
