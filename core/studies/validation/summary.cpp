#include <algorithm>
#include <array>
#include <utility>

#include "stats/discrimination/delong.hpp"
#include "studies/validation/analyses.hpp"
#include "studies/validation/figures.hpp"

namespace gynrisk::validation {
namespace {

using cohort::Groups;
using text::Json;

struct Groupings {
  std::optional<Groups> by;
  std::optional<Groups> errors_by;
  std::optional<Groups> classes;
};

/// The outcome's own values, if there are more than two and not too many to be groups.
std::optional<Groups> known_outcomes(const cohort::Cohort& cohort) {
  const auto& all = cohort.outcome_groups();
  Groups known;
  std::vector<std::uint32_t> positions(all.names.size(), Groups::none);
  for (std::size_t at = 0; at < all.names.size(); ++at) {
    if (cohort.outcome_meanings()[at] == cohort::Outcome::unknown || all.counts[at] == 0) continue;
    positions[at] = std::uint32_t(known.names.size());
    known.names.push_back(all.names[at]);
    known.counts.push_back(all.counts[at]);
  }
  if (known.names.size() <= 2 || !are_few(known, cohort.rows())) return std::nullopt;
  for (const auto code : all.codes)
    known.codes.push_back(code == Groups::none ? code : positions[code]);
  return known;
}

Groupings groupings_of(const PreparedValidation& study) {
  const auto read = [&](const std::string& column) {
    return column.empty() ? std::nullopt : std::optional(few_groups(study, column));
  };
  Groupings found{read(study.plan.by), read(study.plan.errors_by), read(study.plan.classes)};
  if (!found.classes) found.classes = known_outcomes(*study.cohort);
  return found;
}

Json identity(const Predictor& predictor) {
  constexpr std::array kinds{"model", "risk", "marker"};
  Json json;
  json.set("name", predictor.choice.name)
      .set("label", predictor.label)
      .set("kind", kinds[std::to_underlying(predictor.choice.kind)])
      .set("is_risk", predictor.is_risk)
      .set("low", Json::flag(predictor.choice.low))
      .set("apparent", Json::flag(predictor.choice.apparent))
      .set("share_fitted", predictor.share_fitted > 0 ? Json(predictor.share_fitted) : Json())
      .set("n", predictor.rows.size())
      .set("events", std::ranges::count(predictor.outcomes, 1))
      .set("left_out", Json::list(predictor.left_out, [](const auto& reason) {
                         return json_of(reason.second).set("reason", reason.first);
                       }).or_else("[]"));
  if (!predictor.scored) return json;
  const auto& model = *predictor.scored->model;
  const text::Document file(model.source, "invalid_model");
  json.set("version", file.root()["version"].text())
      .set("citation", file.root()["citation"].text());
  if (predictor.is_ordinal) json.set("ranks", cohort::bands_by_rank(model));
  return json;
}

void add_results(const PreparedValidation& study, const Predictor& predictor,
                 const Groupings& groups, Json& json) {
  const auto auc = stats::delong_auc(*predictor.roc);
  json.set("auc", auc.value)
      .set("auc_se", auc.standard_error)
      .set("delong", json_of(auc))
      .set("hanley_mcneil", json_of(stats::hanley_mcneil_auc(*predictor.roc)))
      .set("distinct", predictor.roc->scores().size())
      .set("roc", roc_curve(predictor))
      .set("accuracy", accuracies(study, predictor))
      .set("fixed_specificity", at_fixed_specificity(study, predictor));
  if (predictor.is_risk && !study.plan.case_control) {
    add_calibration(predictor, json);
    json.set("decision_curve", decision_curve(predictor));
  }
  if (groups.by) json.set("subgroups", subgroups(predictor, *groups.by));
  if (groups.errors_by) json.set("errors", errors_by(predictor, *groups.errors_by));
  if (groups.classes) json.set("classes", each_against_the_rest(study, predictor, *groups.classes));
}

Json outcome_json(const cohort::Cohort& cohort) {
  return json_of(cohort.tally())
      .set("column", cohort.choices().outcome)
      .set("event", cohort.choices().events);
}

}  // namespace

Inputs inputs_of(const cohort::Cohort& cohort, std::span<const scoring::Model* const> models) {
  Inputs inputs;
  std::vector<const cohort::Recorded*> done;
  std::vector<std::string> listed;
  std::vector<cohort::Flaw> tried;
  for (const auto* const model : models) {
    const auto& recorded = cohort.recorded(model->catalogue);
    if (std::ranges::contains(done, &recorded)) continue;
    done.push_back(&recorded);
    findings::FindingSet used;
    for (const auto* const other : models) {
      if (other->catalogue == model->catalogue) used.add(other->influences);
    }
    cohort::add_flaws(cohort, recorded, used, inputs.flaws, tried);
    findings::FindingSet unlisted;
    for (const auto finding : used) {
      const auto& id = (*model->catalogue)[finding].id;
      if (std::ranges::contains(listed, id)) continue;
      listed.push_back(id);
      unlisted.add(finding);
    }
    inputs.sources = sources_json(cohort, recorded, unlisted, inputs.sources);
  }
  return inputs;
}

Json summary(const PreparedValidation& study, std::span<const stats::Estimate> bootstraps,
             const cohort::Progress& progress) {
  const auto& cohort = *study.cohort;
  const auto groups = groupings_of(study);
  std::vector<const scoring::Model*> models;
  for (const auto& predictor : study.predictors) {
    if (predictor.scored) models.push_back(predictor.scored->model);
  }
  auto inputs = inputs_of(cohort, models);

  Json predictors;
  auto bootstrap = bootstraps.begin();
  double done = 0;
  for (const auto& predictor : study.predictors) {
    if (predictor.column)
      cohort::add_flaws(cohort, *predictor.column, predictor.readings, inputs.flaws);
    Json json = identity(predictor);
    if (predictor.roc) add_results(study, predictor, groups, json);
    if (predictor.roc && bootstrap != bootstraps.end())
      json.set("bootstrap", json_of(*bootstrap++));
    predictors.push(json);
    progress(0.6 * ++done / double(study.predictors.size()));
  }
  return Json()
      .set("predictors", predictors)
      .set("comparisons", comparisons(study, [&](double part) { progress(0.6 + 0.3 * part); }))
      .set("warnings", warnings(study))
      .set("rows", cohort.table().rows())
      .set("notes", Json(cohort.table().notes()).or_else("[]"))
      .set("outcome", outcome_json(cohort))
      .set("sources", inputs.sources.or_else("[]"))
      .set("quality", json_of(std::span<const cohort::Flaw>(inputs.flaws)))
      .set("baseline", baseline(study))
      .set("replicates", study.replicates())
      .set("seed", study.plan.seed);
}

}  // namespace gynrisk::validation
