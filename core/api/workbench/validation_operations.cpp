#include <algorithm>
#include <array>
#include <cmath>

#include "api/workbench/imputation_job.hpp"
#include "api/workbench/validation_study.hpp"
#include "stats/discrimination/auc_bootstrap.hpp"
#include "stats/discrimination/delong.hpp"
#include "studies/pooling/pool.hpp"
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

Curves curves_of(const PreparedValidation& study) {
  Curves curves;
  for (const auto& predictor : study.predictors) {
    if (predictor.roc) curves.push_back(&*predictor.roc);
  }
  return curves;
}

/// The recipe's study, and the predictor that the request names.
struct Named {
  explicit Named(Call& call) : all(evaluated_study(call, study_for(call), {}, call.progress)) {
    const auto name = call.request["predictor"];
    const auto& predictors = all->evaluation.predictors;
    const auto found = std::ranges::find(
        predictors, name.text(), [](const auto& each) { return each.predictor->choice.name; });
    if (found == predictors.end())
      throw Error("invalid_recipe",
                  text::in_quotes(name.text()) + " is not one of the recipe’s predictors.");
    if (!found->has_curve())
      throw Error("no_result",
                  found->predictor->label + " has no result in rows of both outcomes.");
    one = &*found;
  }

  [[nodiscard]] const validation::ValidationOptions& plan() const {
    return all->study->prepared.plan;
  }

  std::shared_ptr<const EvaluatedStudy> all;
  const validation::Evaluated* one;
};

// A validation's job is either its imputations or its bootstrap, as the plan's first byte says.
constexpr char imputing = 'i';

Json plan_validation(Call& call) {
  const auto study = study_for(call);
  const auto& prepared = study->prepared;
  if (prepared.plan.imputations == 0) {
    call.output = "b";
    return plan_bootstrap(call, curves_of(prepared), prepared.replicates(), prepared.plan.seed);
  }
  call.output = imputing;
  pack_imputation(validation::imputation_problem(prepared).problem, call.output);
  return Json().set("units", prepared.plan.imputations);
}

Json run_validation(Call& call) {
  return take_bytes<char>(call.input, 1)[0] == imputing ? run_imputations(call)
                                                        : run_bootstrap(call);
}

Json merge_validation(Call& call) {
  const auto study = study_for(call);
  const auto& prepared = study->prepared;
  const bool imputes = prepared.plan.imputations > 0;
  const auto bootstraps =
      merge_bootstrap(call, curves_of(prepared), imputes ? 0 : prepared.replicates());
  auto draws = take_bytes<double>(call.input, call.input.size() / sizeof(double));
  const double before = imputes ? 0.2 : 0;
  const double after = prepared.plan.centre.empty() ? 1 : 0.7;
  const auto evaluated = evaluated_study(call, study, std::move(draws),
                                         [&](double done) { call.progress(before * done); });
  auto json = validation::summary(evaluated->evaluation, bootstraps, [&](double done) {
    call.progress(std::lerp(before, after, done));
  });
  if (prepared.plan.centre.empty()) return json;
  const auto centres =
      centres_for(call, [&](double done) { call.progress(std::lerp(after, 1, done)); });
  return json.set("centres", pooling::pool(*centres, prepared.cohort->built_in()));
}

Json accuracy_at(Call& call) {
  const Named named(call);
  return validation::accuracy_at(named.plan(), *named.one, call.request["cut_off"].number());
}

Json cut_offs(Call& call) {
  const Named named(call);
  return validation::accuracy_by_rank(named.plan(), *named.one, position(call.request["first"]),
                                      position(call.request["last"]));
}

/// Outputs a range of a predictor's cut-offs as packed rows, and replies with their total number.
Json packed_cut_offs(Call& call) {
  const Named named(call);
  call.output = validation::packed_cut_offs(
      named.plan(), *named.one, position(call.request["first"]), position(call.request["last"]));
  return named.one->samples[0].roc->scores().size();
}

Json recalibrate(Call& call) {
  const Named named(call);
  return validation::recalibrate(named.all->study->prepared, *named.one,
                                 recalibration_asked(call, named.one->predictor->choice.name));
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
                                {"validate.run", run_validation},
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
