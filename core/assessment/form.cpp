#include "assessment/form.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace gynrisk::assessment {
namespace {

using findings::Examination;
using findings::Problem;

void add_field(Sheet& sheet, const Examination& examination, std::size_t finding, bool is_read) {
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

void lay_out_form(Sheet& sheet, const Question& question) {
  // Most findings are read by many models. The first to read one has said all there is to say.
  const Examination* last = nullptr;
  std::vector<std::uint8_t> placed;
  sheet.fields.reserve(sheet.examinations[0]->catalogue().size());
  for (const auto& [result, examination, origin, unfinished] : sheet.answers) {
    const bool is_new = std::exchange(last, examination) != examination;
    if (is_new) placed.assign(examination->catalogue().size(), 0);
    for (const auto finding : result.model->influences) {
      if (placed[finding]) continue;
      placed[finding] = result.model->sources.contains(finding);
      add_field(sheet, *examination, finding, placed[finding]);
    }
    for (const auto& id : question.also) {
      if (is_new) add_field(sheet, *examination, *examination->catalogue().find(id), true);
    }
  }
  for (const auto& [result, examination, origin, unfinished] : sheet.answers) {
    for (const auto& problem : result.problems) {
      // What a model says of its own population stands beside its result.
      if (problem.code != "outside_population" && problem.code != "caution")
        add_problem(sheet, *examination, problem);
    }
  }
}

}  // namespace gynrisk::assessment
