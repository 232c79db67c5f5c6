#include "assessment/form.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace gynrisk::assessment {
namespace {

using findings::Examination;
using findings::Problem;

scoring::Side side_of(const scoring::Model& reader, const Examination& examination,
                      std::size_t finding) {
  const auto& read = examination.catalogue().rules(finding).influences;
  const auto is_read = [&](const auto& censored) { return read.contains(censored.finding); };
  if (std::ranges::none_of(examination.censored(), is_read)) return scoring::Side::exact;
  const auto bounds = scoring::beyond_limits(reader, examination)->of_finding(finding);
  return scoring::side_of(examination.value(finding), bounds, examination, read);
}

/// `reader` is a model that reads the finding, if there is one.
void add_field(Sheet& sheet, const Examination& examination, std::size_t finding, bool is_read,
               const scoring::Model* reader = nullptr) {
  const auto& declared = examination.catalogue()[finding];
  const auto is_it = [&](const Field& field) {
    return field.finding == &declared ||
           (sheet.examinations.size() > 1 && field.finding->id == declared.id);
  };
  const bool asked = examination.entered(finding) || (is_read && examination.asked(finding));
  if (const auto known = std::ranges::find_if(sheet.fields, is_it); known != sheet.fields.end()) {
    known->asked = known->asked || asked;
  } else if (asked || is_read) {
    Field& field = sheet.fields.emplace_back(&declared, asked, examination.entered(finding));
    field.implied = examination.implication(finding);
    if (expression::is_missing(examination.value(finding))) return;
    field.value = examination.value(finding);
    field.text = examination.describe(finding);
    if (reader != nullptr) field.side = side_of(*reader, examination, finding);
  }
}

void add_problem(Sheet& sheet, const Examination& examination, const Problem& problem) {
  for (const auto& id : problem.findings) {
    const auto finding = examination.catalogue().find(id);
    if (finding) add_field(sheet, examination, *finding, false);
    for (auto& field : sheet.fields) {
      if (field.finding->id == id &&
          !std::ranges::contains(field.problems, problem.message, &Problem::message)) {
        field.problems.push_back(problem);
      }
    }
  }
}

}  // namespace

Field field_of(const Examination& examination, std::string_view id) {
  const auto finding = *examination.catalogue().find(id);
  Sheet sheet;
  add_field(sheet, examination, finding, true);
  findings::FindingSet alone;
  alone.add(finding);
  sheet.fields[0].problems = examination.problems(alone);
  return std::move(sheet.fields[0]);
}

void lay_out_form(Sheet& sheet, const Question* question, bool by_mass) {
  // Most findings are read by many models, so skip those that an earlier model has placed.
  const Examination* last = nullptr;
  std::vector<std::uint8_t> placed;
  const auto add_fields = [&](const scoring::Model& model) {
    const Examination& examination = sheet.examination_for(model);
    if (std::exchange(last, &examination) != &examination)
      placed.assign(examination.catalogue().size(), 0);
    for (const auto finding : model.influences) {
      if (placed[finding]) continue;
      placed[finding] = model.sources.contains(finding);
      add_field(sheet, examination, finding, placed[finding], &model);
    }
  };
  sheet.fields.reserve(sheet.examinations[0]->catalogue().size());
  for (const Answer& answer : sheet.answers) add_fields(*answer.result.model);
  if (question != nullptr) {
    const auto& safeguards = question->safeguards.model;
    const Examination& examination = sheet.examination_for(safeguards);
    for (const auto& id : question->also) {
      if (!by_mass) break;
      const auto finding = *examination.catalogue().find(id);
      add_field(sheet, examination, finding, true);
      for (const auto& problem : field_of(examination, id).problems)
        add_problem(sheet, examination, problem);
    }
    const std::size_t of_models = sheet.fields.size();
    add_fields(safeguards);
    for (Field& field : std::span(sheet.fields).subspan(of_models)) field.of_safeguards = true;
    for (const auto& problem : examination.problems(safeguards.influences))
      add_problem(sheet, examination, problem);
  }
  for (const Answer& answer : sheet.answers) {
    for (const auto& problem : answer.result.problems) {
      // A model's exclusions and cautions are shown beside its result, not on the fields.
      if (problem.code != "outside_population" && problem.code != "caution")
        add_problem(sheet, *answer.examination, problem);
    }
  }
}

}  // namespace gynrisk::assessment
