#include "studies/regression/checks.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "stats/regression/split_sample.hpp"
#include "studies/regression/centres.hpp"
#include "studies/regression/gaps.hpp"
#include "studies/regression/pooled_fit.hpp"

namespace gynrisk::regression_study {
namespace {

using stats::Performance;
using stats::Values;
using text::Json;

constexpr std::uint32_t usual_bootstrap = 200;

std::optional<Performance> take_performance(Values& records) {
  const auto c = take(records);
  const auto slope = take(records);
  return c.transform([&](double value) { return Performance{value, slope}; });
}

stats::Prediction prediction_of(const DevelopmentOptions& plan, const Fitted& fitted) {
  const auto& [coefficients, covariance, log_likelihood] = fitted.equations[0];
  return {.log_odds = fitted.log_odds,
          .selected = fitted.terms,
          .coefficients = plan.method == Method::recommended ? coefficients : std::vector<double>(),
          .is_maximum_likelihood =
              fitted.equations.size() == 1 && !covariance.empty() && !fitted.firth()};
}

/// The training rows are imputed once, on their own. A bootstrap sample's model is then tested on
/// one of the completed tables, and a fold's on its held-out rows, imputed on their own too.
stats::Prediction predict_with_gaps(const Sample& sample, const DevelopmentOptions& plan,
                                    const Variant& variant, const stats::Rows& training,
                                    bool is_fold, stats::Random& random, HeadStart start) {
  auto made = prediction_of(
      plan, fit_pooled(imputed_part(sample, training, 1, random), plan, variant, random, start));
  made.training_log_odds = std::move(made.log_odds);
  const auto table = completed(sample, random.below(tables_of(sample)));
  made.log_odds = log_odds_by_table(table, variant, made.coefficients)[0];
  if (!is_fold) return made;
  stats::Rows held_out;
  std::ranges::set_difference(sample.every_row(), training, std::back_inserter(held_out));
  const auto own =
      log_odds_by_table(imputed_part(sample, held_out, 1, random), variant, made.coefficients)[0];
  for (std::size_t at = 0; at < own.size(); ++at) made.log_odds[held_out[at]] = own[at];
  return made;
}

Json performance_json(const std::optional<Performance>& found) {
  if (!found) return {};
  return Json().set("c", found->c).set("somers_d", found->somers_d()).set("slope", found->slope);
}

Json corrected_json(const std::optional<stats::Corrected>& found) {
  if (!found) return {};
  return Json().set("optimism", found->optimism()).set("corrected", found->corrected());
}

}  // namespace

Checks::Checks(const Sample& sample, const DevelopmentOptions& plan)
    : sample_(&sample),
      plan_(&plan),
      variants_(variants_of(sample, plan)),
      wide_(is_wide(sample, plan)),
      // The recommended method needs the samples' models even where it does not quote their
      // optimism.
      bootstrap_{sample.outcomes,
                 plan.bootstrap.value_or(
                     wide_ && plan.method != Method::recommended ? 0 : usual_bootstrap),
                 plan.seed + 1},
      centres_(centres_to_leave_out(sample, plan)) {
  const stats::Strata strata{sample.classes.empty() ? sample.outcomes : sample.classes,
                             sample.centres};
  if (plan.penalised()) stats::require_enough_for_folds(strata, 10);
  const auto possible = wide_ ? std::min(10U, stats::most_folds(strata)) : 0;
  const auto folds = plan.folds.value_or(possible > 1 ? possible : 0);
  if (folds > 0) folds_.emplace(sample.outcomes, strata, folds, plan.repeats, plan.seed + 2);
}

void Checks::run_resample(std::uint32_t number, Values start, Records& records) const {
  const bool is_fold = number >= bootstrap_.replicates;
  std::optional<Fitted> lead;
  for (const auto& variant : variants_) {
    const bool leads = &variant == variants_.data();
    const auto procedure = [&](const stats::Rows& training, stats::Random& random) {
      // With fixed terms, the whole sample's coefficients lie near every resample's.
      const HeadStart head{lead ? &*lead : nullptr, leads && !plan_->selects() ? start : Values(),
                           stats::resample_fit};
      if (sample_->gaps)
        return predict_with_gaps(*sample_, *plan_, variant, training, is_fold, random, head);
      const auto found = fit(*sample_, *plan_, variant, training, random, head);
      if (leads && variants_.size() > 1) lead = found;
      return prediction_of(*plan_, found);
    };
    if (is_fold) {
      const auto fold = number - bootstrap_.replicates;
      const auto found = folds_.value().run(procedure, fold, fold + 1)[0];
      put_list(records, found.log_odds);
      put_list(records, found.selected);
      continue;
    }
    const auto found = bootstrap_.run(procedure, number, number + 1)[0];
    for (const auto& part : {found.training, found.test})
      records.insert(records.end(), {part ? part->c : NAN, part ? part->slope.value_or(NAN) : NAN});
    put_list(records, found.selected);
    put_list(records, found.coefficients);
  }
}

Records Checks::run(std::size_t first, std::size_t last, Values start) const {
  stats::require(last <= units(), "a range's end", double(last), "within the plan");
  Records records;
  for (auto number = std::uint32_t(first); number < last; ++number) {
    if (number < resamples()) {
      run_resample(number, start, records);
      continue;
    }
    const auto centre = centres_[number - resamples()];
    auto random = stats::Random::for_replicate(plan_->seed + 6, centre);
    leave_out(*sample_, *plan_, variants_[0], centre, random, records);
  }
  return records;
}

Json Checks::halves(const Variant& variant, const Fitted& fitted) const {
  stats::Random random(plan_->seed + 3);
  if (sample_->rarer() < 2) return Json().set("failed", true);
  const auto split = stats::stratified_split({sample_->outcomes, sample_->centres}, 0.5, random);
  const auto procedure = [&](const stats::Rows& training, stats::Random& own) {
    return prediction_of(*plan_, fit(*sample_, *plan_, variant, training, own));
  };
  const auto found = stats::split_sample(procedure, sample_->outcomes, split, random);
  if (!found) return Json().set("failed", true);
  return Json()
      .set("training_r_squared", found->training.r_squared)
      .set("test_r_squared", found->test.r_squared)
      .set("shrinkage", found->shrinkage())
      .set("selected", stats::picked(fitted.design.names, found->selected))
      .set("same_predictors", std::ranges::is_permutation(found->selected, fitted.terms));
}

std::vector<Checked> Checks::merge(const std::vector<Fitted>& fits, Values records,
                                   std::span<const std::string> centre_names) const {
  std::vector<Resamples> all(variants_.size());
  for (std::uint32_t number = 0; number < resamples(); ++number) {
    for (auto& [replicates, folds] : all) {
      if (number < bootstrap_.replicates)
        replicates.push_back({number, take_performance(records), take_performance(records),
                              take_list<std::size_t>(records), take_list<double>(records)});
      else
        folds.push_back({number - bootstrap_.replicates, take_list<double>(records),
                         take_list<std::size_t>(records)});
    }
  }
  std::vector<Checked> merged;
  merged.reserve(all.size());
  for (std::size_t at = 0; at < all.size(); ++at)
    merged.push_back(figures(variants_[at], fits[at], std::move(all[at])));
  if (!centres_.empty())
    merged[0].json.set("centres", centres_json(*sample_, centres_, centre_names, records));
  return merged;
}

Checked Checks::figures(const Variant& variant, const Fitted& fitted, Resamples resamples) const {
  const auto apparent = apparent_performance(*sample_, variant, fitted);
  Checked made;
  Json& json = made.json;
  json.set("apparent", performance_json(apparent))
      .set("events_per_candidate", double(sample_->rarer()) / double(sample_->parameters()));
  Json headline;
  Json stability;
  const auto lead_with = [&](const char* by, const Performance& found,
                             std::vector<std::size_t> times, std::size_t of) {
    headline = Json().set("by", by).set("auc", found.c);
    made.slope = found.slope;
    times.resize(fitted.design.names.size());
    stability = {};
    for (std::size_t at = 0; at < times.size(); ++at)
      stability.push(
          Json().set("term", fitted.design.names[at]).set("share", double(times[at]) / double(of)));
  };
  if (!resamples.replicates.empty()) {
    auto found = bootstrap_.merge(apparent, std::move(resamples.replicates));
    made.resampled = std::move(found.coefficients);
    json.set("bootstrap", Json()
                              .set("resamples", bootstrap_.replicates)
                              .set("failed", found.failed)
                              .set("biased", Json::flag(wide_))
                              .set("c", corrected_json(found.c))
                              .set("somers_d", corrected_json(found.somers_d))
                              .set("slope", corrected_json(found.slope)));
    if (found.c && !wide_)
      lead_with("bootstrap",
                {found.c->corrected(), found.slope.transform(&stats::Corrected::corrected)},
                found.times_selected, bootstrap_.replicates - found.failed);
  }
  if (folds_) {
    const auto found = folds_->merge(std::move(resamples.folds));
    json.set("cross_validation", performance_json(found.performance)
                                     .set("resamples", folds_->size())
                                     .set("failed", found.failed));
    if (found.performance)
      lead_with("cross_validation", *found.performance, found.times_selected,
                folds_->size() - found.failed);
  }
  if (plan_->halves) json.set("halves", halves(variant, fitted));
  if (plan_->stepwise || plan_->screen || fitted.penalised) json.set("stability", stability);
  json.set("corrected", headline);
  return made;
}

}  // namespace gynrisk::regression_study
