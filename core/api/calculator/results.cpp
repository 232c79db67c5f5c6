#include "api/calculator/results.hpp"

#include <array>
#include <utility>

#include "scoring/network_view.hpp"
#include "scoring/wording.hpp"
#include "text/numbers.hpp"

namespace gynrisk::calculator {
namespace {

using findings::Examination;
using scoring::Model;
using scoring::Result;
using text::Json;

Json id_of(const scoring::Band* band) { return band != nullptr ? band->id : Json(); }

Json percent_of(double probability) {
  return expression::is_missing(probability) ? Json() : text::percent(probability);
}

Json share_of(const scoring::Share& share) {
  Json made;
  made.set("outcome", share.outcome->id);
  made.set("label", share.outcome->label);
  made.set("probability", share.probability);
  made.set("text", percent_of(share.probability));
  made.set("baseline", share.outcome->baseline);
  made.set("baseline_text", percent_of(share.outcome->baseline.value_or(expression::missing)));
  return made;
}

Json display_of(const Result& result) {
  const Model& model = *result.model;
  Json made;
  made.set("level", name_of(result.level()));
  made.set("number", scoring::number_text(result));
  made.set("verdict", scoring::verdict_text(result));
  if (model.score && result.status == scoring::Status::ok)
    made.set("risk", percent_of(result.risk.value_or(expression::missing)));
  if (result.interval) {
    made.set("interval", scoring::interval_text(result));
    made.set("spans", scoring::spans_text(model, *result.interval, result.thresholds));
    made.set("covers", scoring::interval_scope);
  }
  if (const auto frequency = scoring::frequency(result)) {
    made.set("sentence", frequency->sentence);
    made.set("in_100", frequency->in_100);
  }
  made.set("thresholds", Json::list(result.thresholds, [&](const scoring::Threshold& threshold) {
             Json one;
             one.set("at", threshold.at);
             one.set("text", scoring::threshold_text(model, threshold.at,
                                                     result.risk.value_or(expression::missing)));
             one.set("category", id_of(threshold.band));
             if (threshold.mark != nullptr) one.set("label", threshold.mark->label);
             one.set("reached", Json::flag(threshold.reached));
             return one;
           }));
  made.set("outcomes", Json::list(result.shares, share_of));
  return made;
}

Json nodes_of(const Model& model, const Examination& examination) {
  if (model.networks.empty()) return {};
  auto& step = *model.networks[0];
  const auto evidence = scoring::evidence_in(step, scoring::Scores(model, examination.resolved()));
  const auto answer = step.tree.query(evidence);
  Json nodes;
  for (std::size_t node = 0; answer && node < evidence.size(); ++node) {
    Json one;
    one.set("observed", evidence[node]);
    one.set("posterior", answer->marginals[node]);
    one.set("texts", Json::list(answer->marginals[node], percent_of));
    nodes.push(one);
  }
  return nodes;
}

Json explanation_of(const Result& result, const Examination& examination, Detail detail) {
  const Model& model = *result.model;
  const auto& catalogue = *model.catalogue;
  const scoring::Scores scores(model, examination.resolved());
  Json reasons;
  if (!result.withheld.empty()) reasons.push(result.withheld);
  for (const auto& [holds, line] : model.reasons) {
    if (result.withheld.empty() && scores.holds(holds, 0)) reasons.push(line);
  }
  Json made;
  made.set("reasons", reasons);
  made.set("contributions",
           Json::list(scoring::contributions(model, examination), [&](const auto& contribution) {
             const auto& finding = catalogue[contribution.finding];
             Json one;
             one.set("finding", finding.id);
             one.set("value", examination.describe(contribution.finding));
             if (!expression::is_missing(contribution.reference))
               one.set("reference", finding.describe(contribution.reference));
             one.set("effect", contribution.effect);
             one.set("effect_text", scoring::effect_text(model, contribution));
             one.set("otherwise", contribution.otherwise);
             one.set("otherwise_text", scoring::measure_text(result, contribution.otherwise));
             return one;
           }));
  std::vector<scoring::TippingPoint> points;
  if (detail == Detail::tipping_points) points = scoring::tipping_points(model, examination);
  made.set("tipping_points", Json::list(points, [&](const auto& point) {
             Json one;
             one.set("finding", catalogue[point.finding].id);
             one.set("value", point.value);
             one.set("text", scoring::change_text(examination, point));
             one.set("category", id_of(point.band));
             return one;
           }));
  made.set("nodes", nodes_of(model, examination));
  return made;
}

}  // namespace

Json comparator_of(scoring::Side side) {
  constexpr std::array comparators{"", ">=", ">", "<=", "<", "unknown"};
  return comparators[std::to_underlying(side)];
}

Json problem_of(const findings::Problem& problem) {
  constexpr std::array severities{"warning", "exclusion", "error"};
  Json made;
  made.set("code", problem.code);
  made.set("severity", severities[std::to_underlying(problem.severity)]);
  made.set("findings", Json(problem.findings).or_else("[]"));
  made.set("message", problem.message);
  made.set("readings", problem.readings);
  return made;
}

Json json_of(const assessment::Answer& answer, Detail detail) {
  const Result& result = answer.result;
  const auto& catalogue = *result.model->catalogue;
  Json probabilities;
  for (const auto& [outcome, probability] : result.shares)
    probabilities.set(outcome->id, probability);

  Json made;
  made.set("model", result.model->id);
  made.set("status", scoring::name_of(result.status));
  made.set("risk", result.risk);
  if (result.interval)
    made.set("interval", Json().push(result.interval->low).push(result.interval->high));
  made.set("score", result.score);
  made.set("category", id_of(result.band));
  made.set("probabilities", probabilities);
  if (result.advice != nullptr) {
    made.set(answer.advice_held ? "held_advice" : "advice", result.advice->text);
    made.set("advice_path", result.advice->path);
  }
  made.set("notes", Json::list(result.notes, [](const auto* note) { return Json(note->text); }));
  made.set("comparator", comparator_of(result.side));
  if (const auto& safeguard = result.safeguard) {
    made.set("safeguard", Json()
                              .set("action", name_of(safeguard->action))
                              .set("certain", safeguard->certain)
                              .set("text", safeguard->text)
                              .set("basis", safeguard->basis));
  }
  made.set("outranked", Json::flag(result.outranked));
  made.set("uncertain", Json::flag(result.uncertain));
  made.set("missing", catalogue.ids(result.missing));
  if (const auto& range = result.range) {
    if (range->measure)
      made.set("range", Json().push(range->measure->first).push(range->measure->second));
    made.set("possible_categories", Json::list(range->bands, id_of));
    if (range->narrowest) made.set("narrowest", catalogue[*range->narrowest].id);
  }
  made.set("problems", Json::list(result.problems, problem_of));
  made.set("illustrative", Json::flag(result.model->illustrative));
  made.set("unfinished", Json::flag(answer.unfinished));
  made.set("display", display_of(result));
  if (detail == Detail::result) return made;
  if (result.status == scoring::Status::ok) {
    made.set("explanation", explanation_of(result, *answer.examination, detail));
  } else if (answer.unfinished && result.risk) {
    // Posterior bars update on every keystroke; only verdicts wait for a finished number.
    made.set("explanation", Json().set("nodes", nodes_of(*result.model, *answer.examination)));
  }
  return made;
}

Json json_of(const Model& model) {
  Json made;
  made.set("file", Json::verbatim(model.source));
  made.set("findings", model.catalogue->ids(model.sources));
  if (model.networks.empty()) return made;
  if (const auto table = scoring::look_up_table(model, *model.networks[0])) {
    made.set("look_up", Json()
                            .set("nodes", table->nodes)
                            .set("risks", table->risks)
                            .set("texts", Json::list(table->risks, percent_of)));
  }
  return made;
}

}  // namespace gynrisk::calculator
