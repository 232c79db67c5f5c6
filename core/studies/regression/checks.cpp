#include "studies/regression/checks.hpp"

#include <algorithm>
#include <cmath>

#include "stats/regression/split_sample.hpp"

namespace gynrisk::regression_study {
namespace {

using stats::Performance;
using stats::Values;
using text::Json;

/// Under this many patients of the rarer outcome for each candidate, cross-validation is preferred
/// to the bootstrap.
constexpr std::size_t few_events = 5;

void put_list(std::vector<double>& record, const auto& list) {
  record.push_back(double(list.size()));
  for (const auto value : list) record.push_back(double(value));
}

std::optional<double> take(Values& records) {
  stats::require(!records.empty(), "the records left", 0, "at least 1");
  const double value = records[0];
  records = records.subspan(1);
  return std::isnan(value) ? std::nullopt : std::optional(value);
}

template <class T>
std::vector<T> take_list(Values& records) {
  std::vector<T> list(std::size_t(take(records).value_or(0)));
  for (auto& value : list) value = T(take(records).value_or(0));
  return list;
}

std::optional<Performance> take_performance(Values& records) {
  const auto c = take(records);
  const auto slope = take(records);
  return c.transform([&](double value) { return Performance{value, slope}; });
}

/// With fixed terms, the whole sample's coefficients lie near every resample's maximum.
std::vector<double> start_for(const Sample& sample, const DevelopmentOptions& plan,
                              const Variant& variant) {
  if (plan.penalised() || plan.stepwise || plan.screen || !sample.classes.empty()) return {};
  stats::Random unused(0);
  return fit(sample, plan, variant, sample.every_row(), unused).equations[0].coefficients;
}

stats::Prediction prediction_of(const Fitted& fitted) { return {fitted.log_odds, fitted.terms}; }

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
      bootstrap_{sample.outcomes, plan.bootstrap, plan.seed + 1},
      wide_(plan.penalised() || sample.rarer() < few_events * sample.parameters()) {
  const stats::Strata strata{sample.classes.empty() ? sample.outcomes : sample.classes,
                             sample.centres};
  if (plan.penalised()) stats::require_enough_for_folds(strata, 10);
  std::size_t possible = 10;
  for (std::size_t at = 0; at < std::max<std::size_t>(sample.class_names.size(), 2); ++at)
    possible = std::min<std::size_t>(possible, std::ranges::count(strata.outcomes, at));
  const auto folds = plan.folds.value_or(wide_ && possible > 1 ? std::uint32_t(possible) : 0);
  if (folds > 0) folds_.emplace(sample.outcomes, strata, folds, plan.repeats, plan.seed + 2);
}

std::vector<double> Checks::run(std::size_t first, std::size_t last) const {
  stats::require(last <= units(), "a range's end", double(last), "within the plan");
  std::vector<double> records;
  std::vector<std::vector<double>> starts;
  starts.reserve(variants_.size());
  for (const auto& variant : variants_) starts.push_back(start_for(*sample_, *plan_, variant));

  for (auto number = std::uint32_t(first); number < last; ++number) {
    std::optional<Fitted> lead;
    for (std::size_t at = 0; at < variants_.size(); ++at) {
      const auto procedure = [&](const stats::Rows& training, stats::Random& random) {
        const auto found = fit(*sample_, *plan_, variants_[at], training, random,
                               {lead ? &*lead : nullptr, starts[at]});
        if (at == 0 && variants_.size() > 1) lead = found;
        return prediction_of(found);
      };
      if (folds_ && number >= bootstrap_.replicates) {
        const auto fold = number - bootstrap_.replicates;
        const auto found = folds_->run(procedure, fold, fold + 1)[0];
        put_list(records, found.log_odds);
        put_list(records, found.selected);
        continue;
      }
      const auto found = bootstrap_.run(procedure, number, number + 1)[0];
      for (const auto& part : {found.training, found.test})
        records.insert(records.end(),
                       {part ? part->c : NAN, part ? part->slope.value_or(NAN) : NAN});
      put_list(records, found.selected);
    }
  }
  return records;
}

Json Checks::halves(const Variant& variant, const Fitted& fitted) const {
  stats::Random random(plan_->seed + 3);
  if (sample_->rarer() < 2) return Json().set("failed", true);
  const auto split = stats::stratified_split({sample_->outcomes, sample_->centres}, 0.5, random);
  const auto procedure = [&](const stats::Rows& training, stats::Random& own) {
    return prediction_of(fit(*sample_, *plan_, variant, training, own));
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

std::vector<Json> Checks::merge(const std::vector<Fitted>& fits, Values records) const {
  std::vector<Resamples> all(variants_.size());
  for (std::uint32_t number = 0; number < units(); ++number) {
    for (auto& [replicates, folds] : all) {
      if (number < bootstrap_.replicates)
        replicates.push_back({number, take_performance(records), take_performance(records),
                              take_list<std::size_t>(records)});
      else
        folds.push_back({number - bootstrap_.replicates, take_list<double>(records),
                         take_list<std::size_t>(records)});
    }
  }
  std::vector<Json> merged;
  merged.reserve(all.size());
  for (std::size_t at = 0; at < all.size(); ++at)
    merged.push_back(figures(variants_[at], fits[at], std::move(all[at])));
  return merged;
}

Json Checks::figures(const Variant& variant, const Fitted& fitted, Resamples resamples) const {
  Json json;
  json.set("apparent", performance_json(stats::performance_of(fitted.log_odds, sample_->outcomes)))
      .set("events_per_candidate", double(sample_->rarer()) / double(sample_->parameters()));
  Json headline;
  Json stability;
  const auto lead_with = [&](const char* by, double auc, std::vector<std::size_t> times,
                             std::size_t of) {
    headline = Json().set("by", by).set("auc", auc);
    times.resize(fitted.design.names.size());
    stability = {};
    for (std::size_t at = 0; at < times.size(); ++at)
      stability.push(
          Json().set("term", fitted.design.names[at]).set("share", double(times[at]) / double(of)));
  };
  if (!resamples.replicates.empty()) {
    const auto found = bootstrap_.merge(fitted.log_odds, std::move(resamples.replicates));
    json.set("bootstrap", Json()
                              .set("resamples", bootstrap_.replicates)
                              .set("failed", found.failed)
                              .set("biased", Json::flag(wide_))
                              .set("c", corrected_json(found.c))
                              .set("somers_d", corrected_json(found.somers_d))
                              .set("slope", corrected_json(found.slope)));
    if (found.c && !wide_)
      lead_with("bootstrap", found.c->corrected(), found.times_selected,
                bootstrap_.replicates - found.failed);
  }
  if (folds_) {
    const auto found = folds_->merge(std::move(resamples.folds));
    json.set("cross_validation", performance_json(found.performance)
                                     .set("resamples", folds_->size())
                                     .set("failed", found.failed));
    if (found.performance)
      lead_with("cross_validation", found.performance->c, found.times_selected,
                folds_->size() - found.failed);
  }
  if (plan_->halves) json.set("halves", halves(variant, fitted));
  if (plan_->stepwise || plan_->screen || fitted.penalised) json.set("stability", stability);
  return json.set("corrected", headline);
}

}  // namespace gynrisk::regression_study
