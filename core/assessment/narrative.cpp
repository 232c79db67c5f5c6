#include "assessment/narrative.hpp"

#include "assessment/placeholders.hpp"
#include "scoring/computation.hpp"
#include "scoring/model_file.hpp"
#include "text/strings.hpp"

namespace gynrisk::assessment {
namespace {

struct Phrase {
  expression::Ref when;
  std::string text;
  std::vector<Phrase> parts;
  bool first_only = false;
  std::string join;
};

Phrase read_phrase(const text::JsonCursor& place, const expression::Scope& scope) {
  if (place.is_text()) return {scope.program.constant(1), place.text()};
  place.allow({"when", "text", "first", "all", "join"});
  Phrase phrase{.when = scope.condition(place["when"]),
                .text = place["text"].text_or("{}"),
                .first_only = static_cast<bool>(place["first"]),
                .join = place["join"].text_or("")};
  for (const auto& part : place[phrase.first_only ? "first" : "all"].items())
    phrase.parts.push_back(read_phrase(part, scope));
  return phrase;
}

std::string joined(std::span<const std::string> parts, std::string_view join) {
  if (join.size() > 1) return text::listed(parts, join);
  std::string all;
  for (const auto& part : parts) all = all.empty() ? part : text::concat({all, join, " ", part});
  return all;
}

std::string said(const Phrase& phrase, const scoring::Scores& scores,
                 const findings::Examination& examination) {
  if (!scores.holds(phrase.when, 0)) return {};
  auto words = filled_in(phrase.text, examination);
  const auto gap = words.find("{}");
  if (gap == std::string::npos) return words;
  std::vector<std::string> parts;
  for (const Phrase& part : phrase.parts) {
    auto one = said(part, scores, examination);
    if (!one.empty() && (parts.empty() || !phrase.first_only)) parts.push_back(std::move(one));
  }
  if (parts.empty()) return {};
  const std::string_view whole = words;
  return text::concat({whole.substr(0, gap), joined(parts, phrase.join), whole.substr(gap + 2)});
}

}  // namespace

std::vector<Passages> narrate(const text::JsonCursor& narrative, const scoring::Library& library,
                              const scoring::Model& safeguards, std::span<const Sheet> sheets) {
  scoring::Model conditions;
  conditions.catalogue = library.catalogue;
  std::vector<std::string_view> names;
  std::vector<Phrase> passages;
  scoring::with_steps(narrative["steps"], library, conditions.program, [&](const auto& scope) {
    for (const auto& passage : narrative.members()) {
      if (passage.key() == "steps") continue;
      names.push_back(passage.key());
      passages.push_back(read_phrase(passage, scope));
    }
  });
  scoring::link(conditions);

  std::vector<Passages> all;
  for (const Sheet& sheet : sheets) {
    const auto& examination = sheet.examination_for(safeguards);
    auto accepted = examination.recorded();
    for (const auto finding : examination.faulty()) accepted[finding] = {&expression::missing, 0};
    const findings::Resolved resolved(examination.catalogue(), accepted, 1);
    const scoring::Scores scores(conditions, resolved);
    Passages& own = all.emplace_back();
    for (std::size_t at = 0; at < passages.size(); ++at)
      own.emplace_back(names[at], said(passages[at], scores, examination));
  }
  return all;
}

}  // namespace gynrisk::assessment
