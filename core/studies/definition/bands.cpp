#include "studies/definition/bands.hpp"

#include <algorithm>

#include "scoring/computation.hpp"
#include "studies/definition/formulas.hpp"
#include "studies/definition/printed.hpp"
#include "studies/definition/terms.hpp"
#include "text/numbers.hpp"
#include "threshold.hpp"

namespace gynrisk::definition {
namespace {

using scoring::Action;
using scoring::Level;
using text::concat;
using text::Json;
using text::JsonCursor;

/// As a fraction.
double read_risk(std::string_view typed, std::string_view what) {
  const auto printed = require_percent(typed, what);
  if (printed.value <= 0 || printed.value >= 100)
    refuse({what, " must be above 0% and below 100%."});
  return round_for_threshold(printed.value / 100);
}

bool any_has(const std::vector<JsonCursor>& items, std::string_view key) {
  return std::ranges::any_of(items,
                             [&](const JsonCursor& item) { return !typed_at(item[key]).empty(); });
}

Entry band_entry(const std::vector<JsonCursor>& items, std::size_t at) {
  return {"bands", at, typed_at(items[at]["label"])};
}

}  // namespace

Bands::Bands(const JsonCursor& definition, bool of_score, Remarks& remarks) {
  const auto items = definition["bands"].items();
  if (items.size() == 1)
    remarks.fault({"bands"}, "One band divides nothing. Add another, or remove it.");
  for (std::size_t at = 0; at < items.size(); ++at)
    remarks.attempt(band_entry(items, at), [&] { read_band(items[at], of_score); });
  read_advice(items, remarks);
  if (read_scale(definition["scale"]) == Scale::points) read_risks(definition, remarks);
}

void Bands::read_band(const JsonCursor& item, bool of_score) {
  const auto label = typed_at(item["label"]);
  const auto is_taken = [&](const std::string& id) {
    return std::ranges::contains(bands_, id, &scoring::WrittenBand::id);
  };
  const auto before = bands_.empty() ? std::nullopt : bands_.back().from;
  auto& band = bands_.emplace_back(new_id(scoring::slug_of(label, '_'), is_taken), label,
                                   scoring::read_level(item["level"]));
  if (label.empty()) refuse({"Name the band."});
  if (bands_.size() > 1) {
    const auto tidy = tidied(typed_at(item["from"]));
    std::string_view edge = tidy;
    if (!text::consume(edge, ">=") && edge.starts_with('>'))
      refuse({"A band includes its edge. Give the lowest value that is in it."});
    band.from = of_score ? require_printed(edge, "Its lower edge").value
                         : read_risk(edge, "Its lower edge");
    if (of_score && edge.contains('%'))
      refuse({"The model gives a score, so an edge is no percentage."});
    if (before >= band.from) refuse({"Its edge must be above that of the band before it."});
  }
  if (!item["level"]) refuse({"Say how worrying it is."});
}

void Bands::read_advice(const std::vector<JsonCursor>& items, Remarks& remarks) {
  const bool have_actions = any_has(items, "action");
  if (!have_actions && !any_has(items, "advice")) return;
  for (std::size_t at = 0; at < items.size(); ++at) {
    const auto advice = typed_at(items[at]["advice"]);
    const auto action = typed_at(items[at]["action"]);
    remarks.attempt(band_entry(items, at), [&] {
      if (advice.empty()) refuse({"Write its advice: every band has some, or none has."});
      if (have_actions && action.empty())
        refuse({"Choose its action: every band has one, or none has."});
      if (have_actions && bands_[at].level >= Level::intermediate &&
          scoring::read_action(items[at]["action"]) == Action::none)
        refuse({"A worrying band cannot call for no action."});
    });
    const auto when = at + 1 < items.size() ? concat({"category == '", bands_[at].id, "'"}) : "";
    advice_.push_back(Json().set("when", when).set("text", advice).set("action", action));
  }
}

void Bands::read_risks(const JsonCursor& definition, Remarks& remarks) {
  const auto items = definition["bands"].items();
  const bool by_ratios = any_has(items, "likelihood_ratio");
  if (!by_ratios && !any_has(items, "risk")) return;
  if (by_ratios && any_has(items, "risk"))
    return remarks.fault({"bands"}, "Give each band a risk or a likelihood ratio, and not both.");
  double prevalence = 0.5;
  if (by_ratios) {
    remarks.attempt({"bands"}, [&] {
      prevalence = read_risk(typed_at(definition["prevalence"]),
                             "The prevalence, which likelihood ratios need,");
    });
  }
  for (std::size_t at = 0; at < items.size(); ++at) {
    remarks.attempt(band_entry(items, at), [&] {
      if (!by_ratios)
        return risks_.push_back(exact_text(read_risk(typed_at(items[at]["risk"]), "Its risk")));
      const double ratio =
          require_printed(typed_at(items[at]["likelihood_ratio"]), "Its likelihood ratio").value;
      if (ratio <= 0) refuse({"Its likelihood ratio must be above 0."});
      risks_.push_back(
          concat({"logistic(logit(", exact_text(prevalence), ") + ln(", exact_text(ratio), "))"}));
    });
  }
}

void Bands::write(const std::string& measure, scoring::ModelParts& file) const {
  file.bands = write_bands(bands_);
  file.advice = advice_;
  if (!give_risk()) return;
  Json rows;
  for (std::size_t at = bands_.size(); at-- > 0;) {
    const auto when = at > 0 ? concat({measure, " >= ", exact_text(*bands_[at].from)}) : "";
    rows.push(Json().set("when", when).set("then", risks_[at]));
  }
  file.steps.push(Json().set("name", "by_band").set("table", rows));
  file.result.set("risk", "by_band").set("group", "whose score is in the same range");
}

}  // namespace gynrisk::definition
