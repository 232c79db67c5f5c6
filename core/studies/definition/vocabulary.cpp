#include "studies/definition/vocabulary.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "studies/definition/formulas.hpp"
#include "studies/definition/printed.hpp"
#include "text/numbers.hpp"

namespace gynrisk::definition {
namespace {

using text::concat;
using text::Json;

Json options_of(const OwnFinding& own) {
  if (own.options.size() < 2) refuse({"A choice needs two or more values."});
  std::vector<std::string> ids;
  return Json::list(own.options, [&](const std::string& label) {
    const auto is_same = [&](const std::string& other) { return text::same_words(other, label); };
    if (std::ranges::count_if(own.options, is_same) > 1)
      refuse({text::in_quotes(label), " is among its values twice."});
    // A sign may be all that tells two values apart, as in “A+” and “A−”.
    auto id = scoring::slug_of(label, '_');
    while (id.empty() || std::ranges::contains(ids, id))
      id += concat({id.empty() ? "value_" : "_", text::plain(double(ids.size() + 1))});
    return Json().set("value", ids.emplace_back(id)).set("label", label);
  });
}

Json declaration_of(const OwnFinding& own, const std::string& id) {
  if (own.label.empty()) refuse({"Give the new finding a name."});
  Json made = Json().set("id", id).set("label", own.label).set("of", own.of_mass ? "mass" : "");
  if (own.type == "boolean") return made.set("type", own.type);
  if (own.type == "choice") return made.set("type", own.type).set("options", options_of(own));

  const auto limit = [](const std::string& typed, std::string_view what) {
    return typed.empty() ? std::nullopt : std::optional(require_printed(typed, what).value);
  };
  const auto lowest = limit(own.lowest, "The lowest value");
  const auto highest = limit(own.highest, "The highest value");
  if (lowest && highest && *highest <= *lowest)
    refuse({"The highest value must be above the lowest."});
  // Explanations compare it with a value that has a logarithm, where its limits allow.
  const double reference = std::clamp(1.0, lowest.value_or(-HUGE_VAL), highest.value_or(HUGE_VAL));
  return made.set("type", own.type == "integer" ? "integer" : "")
      .set("units", own.unit.empty() ? Json() : Json().push(Json().set("name", own.unit)))
      .set("possible", Json().set("from", lowest).set("to", highest))
      .set("reference", own.type == "integer" ? std::ceil(lowest.value_or(0)) : reference);
}

}  // namespace

Vocabulary::Vocabulary(const findings::Catalogue& built_in, std::span<const OwnFinding> own,
                       Remarks& remarks)
    : catalogue_(built_in), built_in_(built_in.size()) {
  for (std::size_t at = 0; at < built_in_; ++at) keys_.push_back(built_in[at].id);
  for (std::size_t at = 0; at < own.size(); ++at) {
    const auto id = new_id(
        own[at].label, [&](const std::string& one) { return catalogue_.find(one).has_value(); });
    // One that is at fault can still be chosen, as a plain number.
    Json declaration =
        Json().set("id", id).set("label", own[at].label.empty() ? "Unnamed" : own[at].label);
    remarks.attempt({"findings", at, own[at].label},
                    [&] { declaration = declaration_of(own[at], id); });
    const text::Document file(Json().set("findings", Json().push(declaration)).text(),
                              "invalid_definition");
    catalogue_.extend(file.root(), built_in_);
    keys_.push_back(own[at].key);
    declarations_.push_back(declaration);
  }
}

const findings::Finding* Vocabulary::finding_of(const Factor& factor) const {
  if (!factor.formula.empty()) return nullptr;
  // An own finding comes first, in case a later release has a built-in one with its key.
  for (std::size_t at = keys_.size(); !factor.finding.empty() && at-- > 0;) {
    if (keys_[at] == factor.finding) return &catalogue_[at];
  }
  refuse({"Choose its finding, or write its formula."});
}

Formula Vocabulary::compile(std::span<const Factor> factors) {
  if (factors.empty()) refuse({"Choose its finding, or write its formula."});
  const auto compiled = [&](std::string_view formula) {
    try {
      return scope_of(catalogue_, program_).compile(formula);
    } catch (const Error& error) {
      refuse({"The formula cannot be read: ", error.what(), "."});
    }
  };
  Formula made;
  for (const auto& factor : factors) {
    if (!factor.formula.empty()) (void)compiled(factor.formula);
    const auto own = formula_of(factor, finding_of(factor));
    const bool wraps = factors.size() > 1 && !expression::is_name(own);
    made.text += concat({made.text.empty() ? "" : " * ", wraps ? "(" : "", own, wraps ? ")" : ""});
  }
  made.term = compiled(made.text);
  if (made.term.type == expression::Type::choice)
    refuse({"Compare the choice with one of its values."});
  for (const auto finding : program_.inputs_of({&made.term.ref, 1})) made.reads.add(finding);
  if (made.reads.empty()) refuse({"Its formula names no finding."});
  return made;
}

void Vocabulary::declare(const findings::FindingSet& of_terms, const findings::FindingSet& others,
                         scoring::ModelParts& file) const {
  for (std::size_t at = 0; at < catalogue_.size(); ++at) {
    if (at < built_in_) {
      if (of_terms.contains(at)) file.uses.push(Json().set("finding", catalogue_[at].id));
    } else if (of_terms.contains(at) || others.contains(at)) {
      file.findings.push(declarations_[at - built_in_]);
    }
  }
}

Json Vocabulary::json() const {
  constexpr std::array types{"number", "integer", "boolean", "choice", "time"};
  Json all;
  for (std::size_t at = 0; at < catalogue_.size(); ++at) {
    const auto& finding = catalogue_[at];
    if (finding.kind == findings::Kind::time) continue;
    all.push(
        Json()
            .set("key", keys_[at])
            .set("id", finding.id)
            .set("label", finding.label)
            .set("type", types[std::to_underlying(finding.kind)])
            .set("units", Json::list(finding.units, [](auto& unit) { return unit.spellings[0]; }))
            .set("options", Json::list(finding.options, [](auto& option) { return option.label; }))
            .set("derived", Json::flag(finding.derived))
            .set("own", Json::flag(at >= built_in_)));
  }
  return all;
}

}  // namespace gynrisk::definition
