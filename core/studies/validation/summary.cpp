#include <algorithm>
#include <array>
#include <utility>

#include "stats/calibration/brier.hpp"
#include "studies/validation/analyses.hpp"
#include "studies/validation/figures.hpp"
#include "studies/validation/groups.hpp"
#include "studies/validation/performance.hpp"

namespace gynrisk::validation {
namespace {

using cohort::Groups;
using text::Json;

struct Groupings {
  std::optional<Groups> by;
  std::optional<Groups> errors_by;
  std::optional<Groups> classes;
};

Groupings groupings_of(const PreparedValidation& study) {
  const auto read = [&](const std::string& column) {
    return column.empty() ? std::nullopt : std::optional(few_groups(*study.cohort, column));
  };
  Groupings found{read(study.plan.by), read(study.plan.errors_by), read(study.plan.classes)};
  if (!found.classes) found.classes = outcome_classes(*study.cohort);
  return found;
}

Json identity(const Evaluated& one) {
  const auto& predictor = *one.predictor;
  constexpr std::array kinds{"model", "risk", "marker"};
  Json json;
  json.set("name", predictor.choice.name)
      .set("label", predictor.label)
      .set("kind", kinds[std::to_underlying(predictor.choice.kind)])
      .set("is_risk", predictor.is_risk)
      .set("low", Json::flag(predictor.choice.low))
      .set("apparent", Json::flag(predictor.choice.apparent))
      .set("share_fitted", predictor.share_fitted > 0 ? Json(predictor.share_fitted) : Json())
      .set("n", one.rows().size())
      .set("events", one.outcomes().events)
      .set("left_out", Json::list(one.left_out, [](const auto& reason) {
                         return json_of(reason.second).set("reason", reason.first);
                       }).or_else("[]"));
  if (!predictor.scored) return json;
  const auto& model = *predictor.scored->model;
  const text::Document file(model.source, "invalid_model");
  json.set("version", file.root()["version"].text())
      .set("citation", file.root()["citation"].text());
  if (file.root()["provenance"]["parent"])
    json.set("recalibrated", file.root()["summary"].text_or(""));
  if (predictor.is_ordinal) json.set("ranks", cohort::bands_by_rank(model));
  return json;
}

void add_calibration(const Evaluated& one, Json& to) {
  const auto tables = one.each(stated_risks);
  if (std::ranges::any_of(tables, [](auto& risks) { return risks.values.empty(); })) return;
  const auto figures = calibration_of(tables);
  to.set("brier",
         mean_over(tables,
                   [](auto& risks) { return stats::brier_score(risks.values, risks.outcomes); }))
      .set("calibration_slope", figures.slope ? Json(figures.slope->value) : Json())
      .set("calibration", calibration_json(tables, figures, one.predictor->choice.apparent));
}

void add_results(const ValidationOptions& plan, const Evaluated& one, const Groupings& groups,
                 Json& json) {
  const auto auc = *auc_of(one);
  const auto by_hanley =
      pooled(one.samples, stats::Scale::logit, one.rows().size(),
             [](const Sample& sample) { return stats::hanley_mcneil_auc(*sample.roc); });
  json.set("auc", auc.value)
      .set("auc_se", auc.standard_error)
      .set("missing_information", auc.missing_information)
      .set("delong", json_of(auc))
      .set("hanley_mcneil", json_of(by_hanley))
      .set("distinct", one.samples[0].roc->scores().size())
      .set("roc", roc_curve(one))
      .set("accuracy",
           Json::list(one.rules, [&](const Rule& rule) { return accuracy(plan, one, rule); }))
      .set("main_accuracy", &one.main_rule() - one.rules.data())
      .set("fixed_specificity", at_fixed_specificity(plan, one))
      .set("net_benefit", net_benefits(plan, one));
  if (one.predictor->is_risk && !plan.case_control) {
    add_calibration(one, json);
    add_decision_curve(one, json);
  }
  if (groups.by) json.set("subgroups", subgroups(plan, one, *groups.by));
  if (groups.errors_by) json.set("errors", errors_by(one, *groups.errors_by));
  if (groups.classes) {
    json.set("classes", each_against_the_rest(plan, one, *groups.classes))
        .set("subtypes", subtypes(plan, one, *groups.classes));
  }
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

Json summary(const Evaluation& evaluation, std::span<const stats::Estimate> bootstraps,
             const cohort::Progress& progress) {
  const auto& study = *evaluation.study;
  const auto& cohort = *study.cohort;
  const auto groups = groupings_of(study);
  auto inputs = inputs_of(cohort, study.models());

  Json predictors;
  auto bootstrap = bootstraps.begin();
  double done = 0;
  for (const auto& one : evaluation.predictors) {
    if (const auto column = one.predictor->column)
      cohort::add_flaws(cohort, *column, one.predictor->readings, inputs.flaws);
    Json json = identity(one);
    if (one.has_curve()) add_results(study.plan, one, groups, json);
    if (one.has_curve() && bootstrap != bootstraps.end())
      json.set("bootstrap", json_of(*bootstrap++));
    predictors.push(json);
    progress(0.5 * ++done / double(study.predictors.size()));
  }
  Json json;
  json.set("predictors", predictors).set("comparisons", comparisons(evaluation, [&](double part) {
                                           progress(0.5 + 0.2 * part);
                                         }));
  if (evaluation.imputed)
    json.set("imputation",
             imputation_account(evaluation, [&](double part) { progress(0.7 + 0.2 * part); }));
  if (study.plan.imputations == 0) json.set("lost_to_blanks", lost_to_blanks(study));
  return json.set("common", on_common_rows(evaluation))
      .set("by", study.plan.by)
      .set("thresholds", Json(study.plan.thresholds).or_else("[]"))
      .set("warnings", warnings(evaluation))
      .set("rows", cohort.table().rows())
      .set("notes", Json(cohort.table().notes()).or_else("[]"))
      .set("outcome", outcome_json(cohort))
      .set("sources", inputs.sources.or_else("[]"))
      .set("quality", json_of(std::span<const cohort::Flaw>(inputs.flaws)))
      .set("baseline", baseline(study))
      .set("replicates", bootstraps.empty() ? 0 : study.replicates())
      .set("seed", study.plan.seed);
}

}  // namespace gynrisk::validation
