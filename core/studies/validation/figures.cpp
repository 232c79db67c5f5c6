#include "studies/validation/figures.hpp"

#include <array>
#include <utility>

namespace gynrisk::validation {

using text::Json;

namespace {

Json question_json(const cohort::Question& question) {
  constexpr std::array kinds{"unit", "count", "risk", "outcome", "repeated_ids"};
  return Json()
      .set("kind", kinds[std::to_underlying(question.kind)])
      .set("column", question.column)
      .set("finding", question.finding)
      .set("message", question.message)
      .set("values", question.values)
      .set("answers", Json::list(question.answers, [](const auto& answer) {
             return Json()
                 .set("value", Json(answer.value).or_else(R"("")"))
                 .set("label", answer.label)
                 .set("as_written", Json::flag(answer.as_written));
           }));
}

Json word_json(const cohort::Word& word) {
  constexpr std::array kinds{"unreadable", "not_recorded", "missing_code", "possible_code",
                             "coded"};
  return Json()
      .set("value", word.text)
      .set("rows", word.rows)
      .set("kind", kinds[std::to_underlying(word.kind)]);
}

}  // namespace

Json json_of(const stats::Estimate& estimate) {
  Json json;
  json.set("value", estimate.value).set("se", estimate.standard_error);
  if (estimate.interval)
    json.set("low", estimate.interval->low).set("high", estimate.interval->high);
  return json;
}

Json json_of(const stats::Interval& ends) { return std::vector{ends.low, ends.high}; }

Json json_of(const stats::Test& test) {
  return Json()
      .set("statistic", test.statistic)
      .set("p", test.p)
      .set("df", test.degrees_of_freedom);
}

Json json_of(const cohort::Tally& tally) {
  return Json()
      .set("rows", tally.rows())
      .set("events", tally.events)
      .set("non_events", tally.non_events)
      .set("unknown", tally.unknown);
}

Json json_of(std::span<const cohort::Flaw> flaws) {
  Json list;
  for (const auto& flaw : flaws) {
    list.push(json_of(flaw.tally)
                  .set("kind", flaw.kind)
                  .set("columns", Json(flaw.columns).or_else("[]"))
                  .set("check", flaw.check)
                  .set("example", flaw.example)
                  .set("lines", flaw.lines));
  }
  return list.or_else("[]");
}

Json json_of(const std::vector<cohort::Caution>& cautions) {
  return Json::list(cautions,
                    [](const auto& one) {
                      return Json()
                          .set("code", one.code)
                          .set("predictors", one.predictors)
                          .set("message", one.message);
                    })
      .or_else("[]");
}

Json with_gate(Json to, const cohort::Cohort& cohort, const cohort::Gate& gate) {
  Json words;
  for (const auto& [column, remarks] : gate.remarks()) {
    if (remarks.words.empty()) continue;
    words.push(Json()
                   .set("column", cohort.table().names()[column])
                   .set("words", Json::list(remarks.words, word_json)));
  }
  return to.set("questions", Json::list(gate.questions(), question_json).or_else("[]"))
      .set("warnings", json_of(gate.cautions()))
      .set("words", words.or_else("[]"));
}

Json sources_json(const cohort::Cohort& cohort, const cohort::Recorded& recorded,
                  const findings::FindingSet& used, Json list) {
  for (const auto& source : recorded.sources) {
    if (!used.contains(source.finding)) continue;
    const auto& finding = (*recorded.catalogue)[source.finding];
    list.push(
        Json()
            .set("finding", finding.id)
            .set("label", finding.label)
            .set("column", source.column ? Json(cohort.table().names()[*source.column]) : Json())
            .set("unit", source.unit)
            .set("set", source.set)
            .set("unlikely_scale", Json::flag(source.readings.remarks.doubt.has_value()))
            .set("needs_coding", Json::flag(source.readings.needs_coding)));
  }
  return list;
}

}  // namespace gynrisk::validation
