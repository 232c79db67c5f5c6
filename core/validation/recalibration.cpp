#include "validation/recalibration.hpp"

#include <algorithm>
#include <cmath>

#include "cohort/fingerprint.hpp"
#include "error.hpp"
#include "expression/formula.hpp"
#include "stats/calibration.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "validation/figures.hpp"

namespace gynrisk::validation {
namespace {

using cohort::Predictor;
using cohort::whole;
using text::concat;
using text::Json;
using text::Place;

[[noreturn]] void refuse(const Predictor& predictor, std::string_view cause) {
  throw Error("cannot_recalibrate",
              concat({predictor.label, " cannot be recalibrated: ", cause, "."}));
}

Json copy(const Place& place) { return place ? Json::verbatim(place.json()) : Json(); }

Json without(const Place& object, std::initializer_list<std::string_view> keys) {
  Json rest;
  for (const auto& member : object.members()) {
    if (!std::ranges::contains(keys, member.key())) rest.set(member.key(), copy(member));
  }
  return rest;
}

/// How the new model is banded.
enum class Banding : std::uint8_t {
  /// Edges that are fixed risks mean the same on the new scale.
  by_new_risk,
  /// Any other edge, such as ROMA's for each assay, was set on the old scale and stays there.
  by_parent
};

Banding banding_of(const Place& parent) {
  const auto bands = parent["bands"].items();
  const auto is_fixed = [](const Place& band) { return band["from"].is_number(); };
  const bool fixed = bands.empty() || (!parent["result"]["score"] &&
                                       std::all_of(bands.begin() + 1, bands.end(), is_fixed));
  return fixed ? Banding::by_new_risk : Banding::by_parent;
}

/// Whether a note holds always, or only says whether something is known.
bool outlives_the_risk(const Place& note, const findings::Catalogue& catalogue, Banding banding) {
  if (!note["when"]) return true;
  std::string_view when = note["when"].text();
  text::consume(when, "not ");
  if (!text::consume(when, "recorded(") || !when.ends_with(')')) return false;
  when.remove_suffix(1);
  return banding == Banding::by_parent ? expression::is_name(when)
                                       : catalogue.find(when).has_value();
}

/// The parent without its claims, or any words that judge the old risk against a threshold.
Json as_step(const Place& parent, const findings::Catalogue& catalogue) {
  const Banding banding = banding_of(parent);
  Json steps;
  for (const auto& step : parent["steps"].items()) {
    const auto silent = [](const Place& row) { return without(row, {"because"}); };
    steps.push(without(step, {"table"}).set("table", Json::list(step["table"].items(), silent)));
  }
  Json notes;
  for (const auto& note : parent["notes"].items()) {
    if (outlives_the_risk(note, catalogue, banding)) notes.push(copy(note));
  }
  return without(parent, {"$schema", "steps", "notes", "bands", "advice", "reasons", "performance",
                          "examples", "limits", "findings", "checks", "radiomics", "provenance"})
      .set("steps", steps)
      .set("bands", banding == Banding::by_parent ? copy(parent["bands"]) : Json())
      .set("notes", notes);
}

/// Which of the model's outcomes add up to its risk in every row, as bits.
std::optional<unsigned> outcomes_in_risk(const Predictor& predictor) {
  const auto& parts = predictor.scored->probabilities;
  if (parts.size() > 16) return std::nullopt;
  for (unsigned subset = 1; subset < 1U << parts.size(); ++subset) {
    const auto adds_up = [&](std::uint32_t row) {
      double sum = 0;
      for (std::size_t at = 0; at < parts.size(); ++at)
        sum += (subset >> at & 1) != 0 ? parts[at][row] : 0;
      return std::abs(sum - predictor.scored->risks[row]) < 1e-9;
    };
    if (std::ranges::all_of(predictor.rows, adds_up)) return subset;
  }
  return std::nullopt;
}

/// Each outcome keeps its share of the risk, or of the rest.
Json rescaled_outcomes(const Predictor& predictor) {
  const auto& outcomes = predictor.scored->model->outcomes;
  if (outcomes.empty()) return {};
  const auto subset = outcomes_in_risk(predictor);
  if (!subset) refuse(predictor, "its risk is not a sum of its outcomes");
  Json list;
  for (std::size_t at = 0; at < outcomes.size(); ++at) {
    const auto old = concat({"parent.", outcomes[at].id});
    const auto formula =
        (*subset >> at & 1) != 0
            ? concat({"if(parent.risk > 0, ", old, " / parent.risk * recalibrated, 0)"})
            : concat(
                  {"if(parent.risk < 1, ", old, " / (1 - parent.risk) * (1 - recalibrated), 0)"});
    list.push(Json()
                  .set("outcome", outcomes[at].id)
                  .set("label", outcomes[at].label)
                  .set("value", formula));
  }
  return list;
}

/// Each patient stays in the parent's category, whose label says whose it is. A low one loses its
/// level, which would reassure beside a new risk that may be high.
Json bands_of_parent(const Place& parent) {
  const auto whose = concat({" by ", parent["name"].text()});
  const auto bands = parent["bands"].items();
  Json list;
  for (const auto& band : bands) {
    const auto when = concat({"parent.category == '", band["id"].text(), "'"});
    list.push(Json()
                  .set("id", band["id"].text())
                  .set("label", band["label"].text() + whose)
                  .set("level", band["level"].text_or("") == "low" ? Json() : copy(band["level"]))
                  .set("when", &band == &bands.back() ? Json() : Json(when)));
  }
  return list;
}

/// Advice carries over where it follows from the band alone.
void add_bands(const Place& parent, Json& file) {
  if (parent["bands"].items().empty()) return;
  if (banding_of(parent) == Banding::by_new_risk) {
    file.set("bands", copy(parent["bands"]));
  } else {
    const auto note = concat({"The category is the one that ", parent["name"].text(),
                              " gives at its own cut-offs. Only the risk is recalibrated."});
    file.set("bands", bands_of_parent(parent)).set("notes", Json().push(Json().set("text", note)));
  }
  const auto by_band = [](const Place& row) {
    const auto when = row["when"].text_or("category");
    return !row["then"] && when.starts_with("category") && !when.contains(" and ") &&
           !when.contains(" or ");
  };
  if (std::ranges::all_of(parent["advice"].items(), by_band))
    file.set("advice", copy(parent["advice"]));
}

void require_one_formula(const Predictor& predictor, const Place& parent) {
  if (!predictor.is_risk)
    refuse(predictor, "it gives a score or a category, and no risk of its own");
  for (const auto& step : parent["steps"].items()) {
    if (!step["model"].is_text()) continue;
    refuse(predictor,
           concat({"it has no formula to refit, since its risks are those of the model ",
                   text::in_quotes(step["model"].text()), ". Recalibrate that model instead"}));
  }
  if (predictor.without_number > 0) {
    refuse(predictor, concat({"it gives ", whole(predictor.without_number),
                              " of these patients a category and no number to refit"}));
  }
}

stats::CalibrationLine fit(const Study& study, const Predictor& predictor, Refit refit) {
  if (study.plan.case_control)
    refuse(predictor, "a case-control sample does not show how common the event is");
  if (!predictor.roc) refuse(predictor, "it has no result in rows of both outcomes");

  const auto log_odds = stats::log_odds_of(predictor.scores, predictor.outcomes);
  std::optional<stats::CalibrationLine> line;
  if (refit == Refit::slope) {
    line = stats::calibration_line(log_odds);
  } else if (const auto shift = stats::calibration_in_the_large(log_odds)) {
    line = stats::CalibrationLine{*shift, {1}};
  }
  if (!line) refuse(predictor, "its risks do not vary, or part the outcomes wholly");
  if (line->slope.value <= 0) refuse(predictor, "its risks fall as the event grows more likely");
  return *line;
}

}  // namespace

Json recalibrate(const Study& study, const Predictor& predictor, Recalibration asked) {
  auto& [refit, id, synthetic] = asked;
  if (!predictor.scored) refuse(predictor, "it is a column, and only a model has a file");
  const auto& model = *predictor.scored->model;
  const text::Document document(model.source, "invalid_model");
  const Place parent = document.root();
  require_one_formula(predictor, parent);
  const auto [intercept, slope] = fit(study, predictor, refit);
  const auto events = predictor.roc->total().events;
  const auto origin = concat({model.name, " ", parent["version"].text(), " (", model.id, ")"});
  const auto sample = concat({whole(predictor.rows.size()), synthetic ? " synthetic" : " local",
                              " patients, ", whole(events), " with the event"});
  if (id.empty()) id = model.id + "-local";

  const auto terms = Json().set("logit(parent.risk)", slope.value);
  const auto linear =
      Json().set("link", "logit").set("intercept", intercept.value).set("terms", terms);
  Json file;
  file.set("format", 1)
      .set("id", id)
      .set("version", "1.0.0")
      .set("name", concat({model.name, ", recalibrated"}))
      .set("summary", concat({origin, " with its ",
                              refit == Refit::slope ? "intercept and slope" : "intercept",
                              " refitted to ", sample, "."}))
      .set("evidence", model.illustrative || synthetic ? "illustrative" : "local")
      .set("event", model.event)
      .set("citation", concat({"Recalibrated from ", origin, ": ", parent["citation"].text()}))
      .set("checked", concat({"Fitted to ", sample, ". It has not been validated on others."}))
      .set("provenance",
           cohort::provenance_of(*study.cohort, predictor.rows, model.catalogue,
                                 cohort::findings_read(*model.catalogue, model.program),
                                 parent["provenance"]))
      .set("population",
           Json().set("description", concat({parent["population"]["description"].text(),
                                             " Recalibrated to ", sample, "."})))
      .set("steps",
           Json()
               .push(Json().set("name", "parent").set("model", as_step(parent, *model.catalogue)))
               .push(Json().set("name", "recalibrated").set("linear", linear)))
      .set("result", Json()
                         .set("risk", "recalibrated")
                         .set("references", copy(parent["result"]["references"]))
                         .set("probabilities", rescaled_outcomes(predictor)))
      .set("limits", Json().push("The published performance of its parent does not apply to it."));
  // At the top, where a reader of scans looks for them.
  for (const auto* const key : {"findings", "checks", "radiomics"})
    file.set(key, copy(parent[key]));
  add_bands(parent, file);
  return Json()
      .set("intercept", json_of(intercept))
      .set("slope", json_of(slope))
      .set("n", predictor.rows.size())
      .set("events", events)
      .set("file", file);
}

}  // namespace gynrisk::validation
