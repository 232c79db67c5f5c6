#include "studies/validation/recalibrated_model.hpp"

#include <algorithm>

#include "cohort/predictor.hpp"
#include "error.hpp"
#include "scoring/model_writer.hpp"
#include "studies/validation/figures.hpp"
#include "text/copying.hpp"
#include "text/strings.hpp"

namespace gynrisk::validation {
namespace {

using cohort::whole;
using expression::Op;
using expression::Ref;
using scoring::Model;
using text::concat;
using text::Json;
using text::JsonCursor;

/// How the new model is banded.
enum class Banding : std::uint8_t {
  /// Edges that are fixed risks mean the same on the new scale.
  by_new_risk,
  /// Any other edge, such as ROMA's for each assay, was set on the old scale and stays there.
  by_parent
};

Banding banding_of(const JsonCursor& parent) {
  const auto bands = parent["bands"].items();
  const auto is_fixed = [](const JsonCursor& band) { return band["from"].is_number(); };
  const bool fixed = bands.empty() || (!parent["result"]["score"] &&
                                       std::all_of(bands.begin() + 1, bands.end(), is_fixed));
  return fixed ? Banding::by_new_risk : Banding::by_parent;
}

/// Whether a note is still true beside the new risk: it holds always, or only says whether
/// something is recorded. With the parent's bands, that may be one of its steps.
bool keeps_note(const Model& parent, Ref when, Banding banding) {
  const auto& nodes = parent.program.nodes();
  if (nodes[when].op == Op::constant) return true;
  if (nodes[when].op == Op::negate) when = nodes[when].operands[0];
  return nodes[when].op == Op::recorded &&
         (banding == Banding::by_parent || nodes[nodes[when].operands[0]].op == Op::input);
}

/// Whether the advice reads no finding except through the band.
bool advice_follows_band(const Model& parent) {
  if (!parent.advised || !parent.band) return false;
  const auto& program = parent.program;
  std::vector<bool> reads_finding(program.nodes().size());
  for (const Ref node : program.behind({&*parent.advised, 1})) {
    reads_finding[node] = node != *parent.band &&
                          (program.nodes()[node].op == Op::input ||
                           std::ranges::any_of(program.operands(node),
                                               [&](Ref one) { return bool(reads_finding[one]); }));
  }
  return !reads_finding[*parent.advised];
}

/// The parent without its claims, or any words that judge the old risk against a threshold.
Json as_step(const JsonCursor& parent, const Model& model) {
  const Banding banding = banding_of(parent);
  Json steps;
  for (const auto& step : parent["steps"].items()) {
    const auto silent = [](const JsonCursor& row) { return without(row, {"because"}); };
    steps.push(without(step, {"table"}).set("table", Json::list(step["table"].items(), silent)));
  }
  Json notes;
  const auto written = parent["notes"].items();
  // A model's own notes follow those of the models inside it.
  const auto compiled = std::span(model.notes).last(written.size());
  for (std::size_t at = 0; at < written.size(); ++at) {
    if (keeps_note(model, compiled[at].when, banding)) notes.push(copy_of(written[at]));
  }
  return without(parent, {"$schema", "steps", "notes", "bands", "advice", "reasons", "performance",
                          "examples", "caveats", "findings", "checks", "radiomics", "provenance"})
      .set("steps", steps)
      .set("bands", banding == Banding::by_parent ? copy_of(parent["bands"]) : Json())
      .set("notes", notes);
}

/// Each outcome keeps its share of the risk, or of the rest.
Json rescaled_outcomes(const Model& model, std::optional<unsigned> subset) {
  const auto& outcomes = model.outcomes;
  if (outcomes.empty()) return {};
  if (!subset) refuse_recalibration(model.name, "its risk is not a sum of its outcomes");
  Json list;
  for (std::size_t at = 0; at < outcomes.size(); ++at) {
    const auto old = concat({"parent.outcome.", whole(at + 1)});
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
Json bands_of_parent(const Model& parent) {
  std::vector<scoring::WrittenBand> bands;
  bands.reserve(parent.bands.size());
  for (const auto& band : parent.bands) {
    bands.push_back({.id = band.id,
                     .label = concat({band.label, " by ", parent.name}),
                     .level = band.level == scoring::Level::low ? scoring::Level::none : band.level,
                     .when = concat({"parent.category == '", band.id, "'"})});
  }
  bands.back().when.clear();
  return write_bands(bands);
}

/// Advice carries over where it follows from the band alone.
void add_bands(const JsonCursor& parent, const Model& model, scoring::ModelParts& file) {
  if (model.bands.empty()) return;
  if (banding_of(parent) == Banding::by_new_risk) {
    file.bands = copy_of(parent["bands"]);
  } else {
    const auto note = concat({"The category is the one that ", model.name,
                              " gives at its own cut-offs. Only the risk is recalibrated."});
    file.bands = bands_of_parent(model);
    file.notes.push(Json().set("text", note));
  }
  if (advice_follows_band(model)) file.advice = copy_of(parent["advice"]);
}

}  // namespace

void refuse_recalibration(std::string_view label, std::string_view cause) {
  throw Error("cannot_recalibrate", concat({label, " cannot be recalibrated: ", cause, "."}));
}

void require_one_formula(const Model& model) {
  if (!cohort::gives_own_risk(model))
    refuse_recalibration(model.name, "it gives a score or a category, and no risk of its own");
  const text::Document file(model.source, "invalid_model");
  for (const auto& step : file.root()["steps"].items()) {
    if (!step["model"].is_text()) continue;
    refuse_recalibration(
        model.name,
        concat({"it has no formula to refit, since its risks are those of the model ",
                text::in_quotes(step["model"].text()), ". Recalibrate that model instead"}));
  }
}

Json recalibrated_model(const Model& model, const Recalibration& asked, Refitted fit) {
  const auto& [intercept, slope] = fit.line;
  if (slope.value <= 0)
    refuse_recalibration(model.name, "its risks fall as the event grows more likely");
  const text::Document document(model.source, "invalid_model");
  const JsonCursor parent = document.root();
  const auto origin = concat({model.name, " ", parent["version"].text(), " (", model.id, ")"});
  const auto sample = concat({whole(fit.rows), asked.synthetic ? " synthetic" : " local",
                              " patients", fit.where, ", ", whole(fit.events), " with the event"});

  scoring::ModelParts file{
      .id = asked.id,
      .name = asked.name.empty() ? concat({model.name, ", recalibrated"}) : asked.name,
      .summary = concat({origin, " with its ",
                         asked.refit == Refit::slope ? "intercept and slope" : "intercept",
                         " refitted to ", sample, ".", fit.remark}),
      .illustrative = model.illustrative || asked.synthetic,
      .event = model.event,
      .citation = concat({"Recalibrated from ", origin, ": ", parent["citation"].text()}),
      .checked = concat({"Fitted to ", sample, ". It has not been validated on others."}),
      .description = concat({parent["population"]["description"].text(), " Recalibrated to ",
                             sample, ".", fit.remark}),
      // The parent's findings and settings go at the top, where a reader of scans looks for them.
      .findings = copy_of(parent["findings"]),
      .checks = copy_of(parent["checks"]),
      .caveats = {"The published performance of its parent does not apply to it."},
      .radiomics = copy_of(parent["radiomics"])};
  file.steps.push(Json().set("name", "parent").set("model", as_step(parent, model)))
      .push(scoring::write_linear_step(
          "recalibrated", {.logit = true,
                           .intercepts = {intercept.value},
                           .terms = {{"slope", "logit(parent.risk)", {slope.value}}}}));
  file.result.set("risk", "recalibrated")
      .set("references", copy_of(parent["result"]["references"]))
      .set("probabilities", rescaled_outcomes(model, fit.outcomes_in_risk));
  file.provenance = fit.provenance
                        .set("parent", Json()
                                           .set("id", model.id)
                                           .set("version", parent["version"].text())
                                           .set("name", model.name))
                        .set("date", asked.date);
  add_bands(parent, model, file);
  return Json()
      .set("intercept", json_of(intercept))
      .set("slope", json_of(slope))
      .set("n", fit.rows)
      .set("events", fit.events)
      .set("file", write_model(file));
}

}  // namespace gynrisk::validation
