#include <algorithm>
#include <array>

#include "api/workbench/offers.hpp"
#include "api/workbench/session.hpp"
#include "stats/discrimination/auc_bootstrap.hpp"
#include "stats/discrimination/delong.hpp"
#include "studies/validation/analyses.hpp"
#include "studies/validation/cut_off_table.hpp"
#include "studies/validation/figures.hpp"
#include "studies/validation/recalibration.hpp"
#include "text/strings.hpp"

namespace gynrisk::workbench {
namespace {

using stats::Roc;
using text::Json;
using validation::json_of;
using validation::PreparedValidation;
using Curves = std::vector<const Roc*>;

// The bootstrap of several curves is one job, whose units run through each curve's replicates.

Json plan_bootstrap(Call& call, const Curves& curves, std::uint32_t replicates,
                    std::uint64_t seed) {
  if (replicates == 0) return Json().set("units", 0);
  append_bytes<std::uint64_t>(call.output, std::array<std::uint64_t, 2>{replicates, seed});
  for (const Roc* roc : curves) {
    append_bytes<std::uint64_t>(call.output, std::array<std::uint64_t, 1>{roc->ranks().size()});
    append_bytes(call.output, roc->ranks());
    append_bytes(call.output, roc->outcomes());
  }
  return Json().set("units", curves.size() * replicates);
}

Json run_bootstrap(Call& call) {
  const auto settings = take_bytes<std::uint64_t>(call.input, 2);
  const std::uint64_t first = position(call.request["first"]);
  const std::uint64_t last = position(call.request["last"]);
  for (std::uint64_t start = 0, end = settings[0]; start < last; start = end, end += settings[0]) {
    const auto rows = static_cast<std::size_t>(take_bytes<std::uint64_t>(call.input, 1)[0]);
    const auto ranks = take_bytes<std::uint32_t>(call.input, rows);
    const auto outcomes = take_bytes<std::uint8_t>(call.input, rows);
    if (end <= first) continue;
    const stats::AucBootstrap bootstrap(
        Roc(std::vector<double>(ranks.begin(), ranks.end()), outcomes), settings[1]);
    append_bytes<double>(call.output, bootstrap.run(std::uint32_t(std::max(first, start) - start),
                                                    std::uint32_t(std::min(last, end) - start)));
  }
  return {};
}

std::vector<stats::Estimate> merge_bootstrap(Call& call, const Curves& curves,
                                             std::uint32_t replicates) {
  std::vector<stats::Estimate> estimates;
  if (replicates == 0) return estimates;
  for (const Roc* roc : curves)
    estimates.push_back(
        stats::AucBootstrap(*roc, 0).merge(take_bytes<double>(call.input, replicates)));
  return estimates;
}

std::shared_ptr<const PreparedValidation> study_for(Call& call) {
  return call.session.kept<PreparedValidation>(recipe_key(call.request), [&] {
    auto plan = validation::read_plan(call.request["recipe"]);
    const auto chosen = chosen_models(call.session, call.request);
    const auto& models = chosen.models;
    if (models.empty() && !chosen.cautions.empty()) refuse_for_want_of_models(chosen);
    if (plan.predictors.empty()) {
      for (const auto* const model : models)
        plan.predictors.push_back({cohort::PredictorChoice::Kind::model, model->id});
      for (const auto* const model : models) {
        for (const auto& marker : markers_of(*call.session.cohort(call.request), *model)) {
          if (!std::ranges::contains(plan.predictors, marker.name, &cohort::PredictorChoice::name))
            plan.predictors.push_back(marker);
        }
      }
    }
    auto study = validation::prepare(call.session.cohort(call.request), std::move(plan), models,
                                     call.progress);
    study.cautions.insert(study.cautions.end(), chosen.cautions.begin(), chosen.cautions.end());
    return study;
  });
}

Curves curves_of(const PreparedValidation& study) {
  Curves curves;
  for (const auto& predictor : study.predictors) {
    if (predictor.roc) curves.push_back(&*predictor.roc);
  }
  return curves;
}

const cohort::Predictor& named_predictor(const Call& call, const PreparedValidation& study) {
  const auto name = call.request["predictor"];
  const auto found = std::ranges::find(study.predictors, name.text(),
                                       [](const auto& one) { return one.choice.name; });
  if (found == study.predictors.end())
    throw Error("invalid_recipe",
                text::in_quotes(name.text()) + " is not one of the recipe’s predictors.");
  if (!found->roc)
    throw Error("no_result", found->label + " has no result in rows of both outcomes.");
  return *found;
}

Json plan_validation(Call& call) {
  const auto study = study_for(call);
  return plan_bootstrap(call, curves_of(*study), study->replicates(), study->plan.seed);
}

Json merge_validation(Call& call) {
  const auto study = study_for(call);
  return validation::summary(*study, merge_bootstrap(call, curves_of(*study), study->replicates()),
                             call.progress);
}

Json accuracy_at(Call& call) {
  const auto study = study_for(call);
  return validation::accuracy_at(*study, named_predictor(call, *study),
                                 call.request["cut_off"].number());
}

Json cut_offs(Call& call) {
  const auto study = study_for(call);
  return validation::accuracy_by_rank(*study, named_predictor(call, *study),
                                      position(call.request["first"]),
                                      position(call.request["last"]));
}

/// Outputs a range of a predictor's cut-offs as packed rows, and replies with their total number.
Json packed_cut_offs(Call& call) {
  const auto study = study_for(call);
  const auto& predictor = named_predictor(call, *study);
  call.output = validation::packed_cut_offs(*study, predictor, position(call.request["first"]),
                                            position(call.request["last"]));
  return predictor.roc->scores().size();
}

Json recalibrate(Call& call) {
  const auto study = study_for(call);
  const auto refit =
      static_cast<validation::Refit>(call.request["method"].one_of({"intercept", "slope"}));
  return validation::recalibrate(
      *study, named_predictor(call, *study),
      {refit, call.request["id"].text_or(""), call.request["synthetic"].flag(),
       call.request["date"].text_or("")});
}

/// Curves of numbers that are in memory already: the outcomes, then each list of scores.
struct GivenCurves {
  std::vector<Roc> rocs;

  [[nodiscard]] Curves curves() const {
    Curves all;
    for (const Roc& roc : rocs) all.push_back(&roc);
    return all;
  }
};

std::shared_ptr<const GivenCurves> given_curves(Call& call) {
  return call.session.kept<GivenCurves>(call.request["job"].json(), [&] {
    const auto rows = position(call.request["rows"]);
    const auto outcomes = take_bytes<std::uint8_t>(call.input, rows);
    GivenCurves given;
    for (auto left = position(call.request["scores"]); left > 0; --left)
      given.rocs.emplace_back(take_bytes<double>(call.input, rows), outcomes);
    return given;
  });
}

std::uint32_t replicates_of(const Call& call) {
  return static_cast<std::uint32_t>(call.request["bootstrap"].number());
}

Json plan_auc(Call& call) {
  const auto seed = static_cast<std::uint64_t>(call.request["seed"].number());
  return plan_bootstrap(call, given_curves(call)->curves(), replicates_of(call), seed);
}

Json merge_auc(Call& call) {
  const auto given = given_curves(call);
  const auto bootstraps = merge_bootstrap(call, given->curves(), replicates_of(call));
  Json list;
  for (std::size_t at = 0; at < given->rocs.size(); ++at) {
    Json json;
    json.set("delong", json_of(stats::delong_auc(given->rocs[at])));
    if (!bootstraps.empty()) json.set("bootstrap", json_of(bootstraps[at]));
    if (at > 0)
      json.set("first_against_this",
               json_of(stats::z_test(stats::delong_difference(given->rocs[0], given->rocs[at]))));
    list.push(json);
  }
  return list.or_else("[]");
}

}  // namespace

std::span<const Operation> validation_operations() {
  static constexpr auto all =
      std::to_array<Operation>({{"validate.plan", plan_validation},
                                {"validate.run", run_bootstrap},
                                {"validate.merge", merge_validation},
                                {"validate.accuracy_at", accuracy_at},
                                {"validate.cut_offs", cut_offs},
                                {"validate.packed_cut_offs", packed_cut_offs},
                                {"validate.recalibrate", recalibrate},
                                {"auc.plan", plan_auc},
                                {"auc.run", run_bootstrap},
                                {"auc.merge", merge_auc}});
  return all;
}

}  // namespace gynrisk::workbench
