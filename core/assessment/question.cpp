#include "assessment/question.hpp"

#include "scoring/computation.hpp"

namespace gynrisk::assessment {

Question read_question(const text::JsonCursor& file, const scoring::Library& library) {
  const auto conclusion = file["conclusion"];
  const auto lay = [&](const text::JsonCursor& id) {
    return read_lay_text(conclusion, id.text_or(""));
  };
  Question question{.id = file["id"].text(),
                    .models = file["models"].texts(),
                    .also = file["also"].texts(),
                    .side = file["masses"]["side"].text_or(""),
                    .both_sides = file["masses"]["both_sides"].text_or(""),
                    .bilateral = file["masses"]["bilateral"].text_or(""),
                    .recognised_by = file["recognised_by"].texts(),
                    .safeguards = read_safeguards(conclusion, library),
                    .basis_of_models = conclusion["bases"]["models"].text_or(""),
                    .grading = conclusion["grading"].text_or(""),
                    .blood_tests = conclusion["blood_tests"].texts(),
                    .presumed = conclusion["presumed"].texts(),
                    .as_recorded = conclusion["as_recorded"].texts(),
                    .unit_threshold = file["unit_threshold"].text_or(""),
                    .note = conclusion["note"].text_or(""),
                    .unlocated = lay(conclusion["unlocated"]),
                    .queried = read_lay_text(conclusion, "queried"),
                    .unsettled = read_lay_text(conclusion, "unsettled")};
  for (const auto& id : conclusion["help"].items()) question.help.push_back(lay(id));
  for (const auto& section : file["sections"].items())
    question.has_episodes = question.has_episodes || section["kind"].text_or("") == "episode";
  for (const auto& lead : file["leads"].items()) {
    question.leads.push_back(
        {lead["model"].text(), lead["categories"].texts(), lead["first"].flag()});
  }
  for (const auto& item : conclusion["actions"].items()) {
    question.wordings[std::to_underlying(scoring::read_action(item["action"]))] = {
        item["title"].text(), item["text"].text_or(""), lay(item["patient"]), lay(item["meaning"]),
        scoring::read_level(item["level"])};
  }
  return question;
}

}  // namespace gynrisk::assessment
