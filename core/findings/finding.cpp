#include "findings/finding.hpp"

#include <algorithm>
#include <cmath>

#include "expression/formula.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::findings {
namespace {

using text::concat;
using text::JsonCursor;

std::vector<Option> read_options(const JsonCursor& place, Kind kind) {
  if (kind == Kind::boolean) return {{"no", "No", 0}, {"yes", "Yes", 1}};
  const auto items = place.items();
  if (items.size() > 1000) place.refuse("has more than the limit of 1,000 options");
  std::vector<Option> options;
  for (const auto& item : items) {
    item.allow({"value", "label"});
    const bool named = kind == Kind::choice;
    const double value = named ? static_cast<double>(options.size()) : item["value"].number();
    const std::string id = named ? item["value"].text() : text::plain(value);
    for (const auto& other : options) {
      if (text::same_words(other.id, id)) item.refuse("repeats an earlier option");
    }
    options.push_back({id, item["label"].text_or(id), value});
  }
  if (kind == Kind::choice && options.empty()) place.refuse("a choice needs options");
  if (kind != Kind::choice && kind != Kind::integer && place) {
    place.refuse("only a choice or an integer has options");
  }
  return options;
}

std::vector<Unit> read_units(const JsonCursor& place) {
  std::vector<Unit> units;
  for (const auto& item : place.items()) {
    item.allow({"name", "also", "factor"});
    Unit unit{item["also"].texts(), item["factor"].number_or(1)};
    unit.spellings.insert(unit.spellings.begin(), item["name"].text());
    if (unit.factor <= 0 || (units.empty() && unit.factor != 1)) {
      item["factor"].refuse("must be above 0, and 1 for the first unit");
    }
    units.push_back(std::move(unit));
  }
  if (units.size() == 1 && units[0].spellings[0] == "%")
    units.push_back({{std::string(fraction_unit)}, 100});
  return units;
}

}  // namespace

std::string Finding::describe(double value, int digits) const {
  for (const auto& option : options) {
    if (option.value == value) return option.label;
  }
  const std::string_view unit = units.empty() ? std::string_view() : units[0].spellings[0];
  return concat({text::plain(value, digits), unit.empty() || unit == "%" ? "" : " ", unit});
}

std::string Finding::describe(const Limits& limits) const {
  const Limits none;
  const std::string_view from = limits.lowest_excluded ? "above " : "from ";
  if (limits.highest == none.highest) return concat({from, describe(limits.lowest)});
  if (limits.lowest == none.lowest) return concat({"up to ", describe(limits.highest)});
  return concat({from, text::plain(limits.lowest), " up to ", describe(limits.highest)});
}

Limits read_limits(const JsonCursor& place) {
  Limits limits;
  if (!place) return limits;
  place.allow({"from", "above", "to"});
  limits.lowest_excluded = static_cast<bool>(place["above"]);
  limits.lowest = place[limits.lowest_excluded ? "above" : "from"].number_or(limits.lowest);
  limits.highest = place["to"].number_or(limits.highest);
  if (limits.lowest > limits.highest) place.refuse("ends below its start");
  return limits;
}

Finding read_finding(const JsonCursor& declaration) {
  declaration.allow({"id",      "label",     "hint",    "type",    "options",
                     "units",   "possible",  "usual",   "cap",     "diameters",
                     "step",    "reference", "of",      "loinc",   "derived",
                     "implied", "asked",     "patient", "feature", "for_node"});
  Finding finding;
  finding.id = declaration["id"].text();
  if (!expression::is_name(finding.id)) {
    declaration["id"].refuse("must be a name of letters, digits and underscores");
  }
  finding.label = declaration["label"].text_or(finding.id);
  finding.derived = static_cast<bool>(declaration["derived"]);
  for (const auto* const key : {"hint", "loinc", "patient"}) (void)declaration[key].text_or("");
  (void)declaration["for_node"].flag();
  finding.feature = declaration["feature"].text_or("");
  finding.kind = static_cast<Kind>(
      declaration["type"].one_of({"number", "integer", "boolean", "choice", "time"}));
  finding.options = read_options(declaration["options"], finding.kind);
  for (const auto& option : finding.options) finding.option_ids.push_back(option.id);
  finding.units = read_units(declaration["units"]);
  finding.possible = read_limits(declaration["possible"]);
  finding.usual = read_limits(declaration["usual"]);
  finding.cap = declaration["cap"].number_or(finding.cap);
  finding.diameters = declaration["diameters"].flag();
  finding.step = declaration["step"].number_or(finding.kind == Kind::number ? 0.01 : 1);
  if (finding.step <= 0) declaration["step"].refuse("must be above 0");
  finding.reference =
      declaration["reference"].number_or(finding.options.empty() ? 0 : finding.options[0].value);
  const auto of = declaration["of"].one_of({"woman", "mass", "unit"});
  finding.of_mass = of == 1;
  finding.of_unit = of == 2;
  return finding;
}

}  // namespace gynrisk::findings
