#include "studies/definition/terms.hpp"

#include <array>
#include <utility>

#include "text/strings.hpp"

namespace gynrisk::definition {
namespace {

using text::Json;
using text::JsonCursor;

constexpr auto factor_texts = std::to_array<std::pair<std::string_view, std::string Factor::*>>({
    {"finding", &Factor::finding},
    {"formula", &Factor::formula},
    {"unit", &Factor::unit},
    {"comparison", &Factor::comparison},
    {"value", &Factor::value},
    {"upper", &Factor::upper},
    {"cap", &Factor::cap},
    {"plus", &Factor::plus},
    {"transform", &Factor::transform},
    {"centre", &Factor::centre},
    {"per", &Factor::per},
    {"power", &Factor::power},
});

constexpr auto finding_texts =
    std::to_array<std::pair<std::string_view, std::string OwnFinding::*>>({
        {"key", &OwnFinding::key},
        {"label", &OwnFinding::label},
        {"type", &OwnFinding::type},
        {"unit", &OwnFinding::unit},
        {"lowest", &OwnFinding::lowest},
        {"highest", &OwnFinding::highest},
    });

Json factor_json(const Factor& factor) {
  Json made;
  for (const auto& [key, member] : factor_texts) made.set(key, factor.*member);
  return made.set("upper_included", Json::flag(factor.upper_included)).or_else("{}");
}

}  // namespace

bool Factor::needs_number() const {
  return (!comparison.empty() && comparison != "is") ||
         !text::concat({unit, cap, plus, transform, centre, per, power}).empty();
}

std::string typed_at(const JsonCursor& place) {
  return std::string(text::trimmed(place.text_or("")));
}

std::optional<Scale> read_scale(const JsonCursor& place) {
  if (!place) return std::nullopt;
  return static_cast<Scale>(place.one_of({"coefficient", "odds_ratio", "points"}));
}

Factor read_factor(const JsonCursor& place) {
  Factor factor{.upper_included = place["upper_included"].flag()};
  for (const auto& [key, member] : factor_texts) factor.*member = typed_at(place[key]);
  return factor;
}

Term read_term(const JsonCursor& place) {
  Term term{typed_at(place["label"]), place["intercept"].flag(), read_scale(place["scale"]),
            place["values"].texts()};
  for (const auto& item : place["factors"].items()) term.factors.push_back(read_factor(item));
  return term;
}

std::vector<OwnFinding> read_own_findings(const JsonCursor& list) {
  std::vector<OwnFinding> all;
  for (const auto& item : list.items()) {
    auto& finding = all.emplace_back();
    for (const auto& [key, member] : finding_texts) finding.*member = typed_at(item[key]);
    for (const auto& option : item["options"].items()) {
      if (!typed_at(option).empty()) finding.options.push_back(typed_at(option));
    }
    finding.of_mass = item["of_mass"].flag();
  }
  return all;
}

Json json_of(std::optional<Scale> scale) {
  constexpr std::array names{"coefficient", "odds_ratio", "points"};
  return scale ? Json(names[std::to_underlying(*scale)]) : Json();
}

Json json_of(const Term& term) {
  const auto even_if_empty = [](const std::string& value) { return Json(value).or_else("\"\""); };
  return Json()
      .set("label", term.label)
      .set("intercept", Json::flag(term.intercept))
      .set("scale", json_of(term.scale))
      .set("values", Json::list(term.values, even_if_empty))
      .set("factors", Json::list(term.factors, factor_json));
}

Json json_of(const OwnFinding& finding) {
  Json made;
  for (const auto& [key, member] : finding_texts) made.set(key, finding.*member);
  return made.set("options", finding.options).set("of_mass", Json::flag(finding.of_mass));
}

}  // namespace gynrisk::definition
