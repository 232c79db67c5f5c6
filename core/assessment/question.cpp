#include "assessment/question.hpp"

#include <algorithm>

#include "scoring/computation.hpp"

namespace gynrisk::assessment {

Question read_question(const text::JsonCursor& file, const scoring::Library& library) {
  const auto conclusion = file["conclusion"];
  Question question{.id = file["id"].text(),
                    .models = file["models"].texts(),
                    .also = file["also"].texts(),
                    .side = file["masses"]["side"].text_or(""),
                    .both_sides = file["masses"]["both_sides"].text_or(""),
                    .recognised_by = file["recognised_by"].texts(),
                    .safeguards = read_safeguards(conclusion, library),
                    .basis_of_models = conclusion["bases"]["models"].text_or(""),
                    .grading = conclusion["grading"].text_or(""),
                    .blood_tests = conclusion["blood_tests"].texts(),
                    .presumed = conclusion["presumed"].texts(),
                    .as_recorded = conclusion["as_recorded"].texts(),
                    .note = conclusion["note"].text_or(""),
                    .patient_note = conclusion["patient_note"].text()};
  for (const auto& lead : file["leads"].items()) {
    question.leads.push_back({lead["model"].text(), lead["categories"].texts()});
  }
  for (const auto& item : conclusion["actions"].items()) {
    question.wordings[std::to_underlying(scoring::read_action(item["action"]))] = {
        item["title"].text(), item["text"].text_or(""), item["patient"].text(),
        scoring::read_level(item["level"])};
  }
  return question;
}

std::vector<Question::Lead> leads_among(const Question& question, Models models) {
  auto leads = question.leads;
  std::erase_if(leads, [&](const Question::Lead& lead) {
    return !std::ranges::contains(models, lead.model, &scoring::Model::id);
  });
  const auto first = std::ranges::find(models, false, &scoring::Model::illustrative);
  if (leads.empty() && first != models.end()) leads.push_back({(*first)->id});
  return leads;
}

}  // namespace gynrisk::assessment
