#include "studies/pooling/forests.hpp"

#include <algorithm>
#include <cmath>

#include "stats/calibration/net_benefit.hpp"
#include "stats/pooling/pooled_accuracy.hpp"
#include "stats/proportion.hpp"
#include "studies/pooling/disclosure.hpp"
#include "studies/validation/figures.hpp"

namespace gynrisk::pooling {
namespace {

using stats::CentreCounts;
using stats::Estimate;
using stats::Scale;
using validation::json_of;

/// Why a centre has no estimate.
const char* why_absent(const Figures& figures, bool withheld) {
  if (withheld || !figures.patients[0] || !figures.patients[1]) return "withheld";
  if (figures.patients[0] == 0U && figures.patients[1] == 0U) return "no_result";
  return figures.patients[0] == 0U || figures.patients[1] == 0U ? "one_outcome" : "no_estimate";
}

text::Json centre_entry(const AtCentre& at, const std::optional<Estimate>& estimate,
                        const char* left_out) {
  return text::Json()
      .set("centre", at.centre->centre)
      .set("estimate", json_of(estimate))
      .set("left_out", left_out);
}

std::optional<Positives> positives_at(const Figures& figures, std::size_t cut_off,
                                      std::size_t outcome) {
  return cut_off < figures.positives.size() ? figures.positives[cut_off].at(outcome) : Positives{};
}

/// Those whom the test gets right in one outcome. Imputation shrinks both numbers to what they are
/// worth.
stats::PartCount rightly_called(const Figures& figures, std::size_t cut_off, std::size_t outcome) {
  const auto positives = positives_at(figures, cut_off, outcome);
  if (!positives) return {};
  const double patients = figures.patients.at(outcome).value_or(0);
  return {(outcome == 1 ? positives->count : patients - positives->count) / positives->inflation,
          patients / positives->inflation};
}

std::vector<CentreCounts> counts_at(std::span<const AtCentre> centres, std::size_t cut_off) {
  std::vector<CentreCounts> all;
  for (const auto& [centre, figures] : centres) {
    auto& counts = all.emplace_back(
        CentreCounts{rightly_called(figures, cut_off, 1), rightly_called(figures, cut_off, 0)});
    const auto [non_events, events] = figures.patients;
    if (non_events && events && !centre->is_case_control())
      counts[2] = {double(*events), double(*events) + *non_events};
  }
  return all;
}

std::optional<Estimate> share_of(stats::PartCount part) {
  if (part.total == 0) return std::nullopt;
  const double p = part.count / part.total;
  if (part.total == std::floor(part.total) || p == 0 || p == 1)
    return stats::proportion(std::uint64_t(std::round(p * std::ceil(part.total))),
                             std::uint64_t(std::ceil(part.total)))
        .transform([&](Estimate exact) { return Estimate{p, std::nullopt, exact.interval}; });
  return stats::from_scale({stats::logit(p), 1 / (part.total * p * (1 - p))}, Scale::logit);
}

text::Json pooled_count_json(const std::optional<stats::PooledCount>& pooled) {
  if (!pooled) return {};
  return text::Json()
      .set("pooled", json_of(pooled->mean))
      .set("prediction", json_of(pooled->prediction))
      .set("tau_squared", pooled->tau_squared);
}

/// The pooled sensitivity had every centre that withheld its count missed 4 events, and had each
/// missed 1. Misses are the usual small count.
text::Json sensitivity_if_withheld(std::span<const AtCentre> centres, std::size_t cut_off) {
  text::Json ends;
  for (const double missed : {least_count - 1.0, 1.0}) {
    auto counts = counts_at(centres, cut_off);
    bool any = false;
    for (std::size_t at = 0; at < centres.size(); ++at) {
      const auto events = centres[at].figures.patients[1];
      if (events.value_or(0) < least_count || positives_at(centres[at].figures, cut_off, 1))
        continue;
      counts[at][0] = {*events - missed, double(*events)};
      any = true;
    }
    const auto pooled = any ? stats::pooled_accuracy(counts).sensitivity : std::nullopt;
    if (!pooled) return {};
    ends.push(pooled->mean.value);
  }
  return ends;
}

}  // namespace

Forest estimate_forest(std::span<const AtCentre> centres,
                       std::optional<Estimate> Figures::* measure) {
  const bool is_auc = measure == &Figures::auc;
  Scale scale = is_auc ? Scale::logit : Scale::natural;
  if (measure == &Figures::observed_expected) scale = Scale::log;
  std::vector<std::optional<Estimate>> estimates;
  for (const auto& at : centres) estimates.push_back(at.figures.*measure);
  const auto pool = stats::random_effects(estimates, scale);

  text::Json list;
  for (std::size_t at = 0; at < centres.size(); ++at) {
    const auto& figures = centres[at].figures;
    const auto scaled = estimates[at] ? stats::on_scale(*estimates[at], scale) : std::nullopt;
    if (scaled && scaled->variance > 0) {
      list.push(centre_entry(centres[at], stats::from_scale(*scaled, scale), "")
                    .set("weight", pool ? pool->weights[at] : std::nullopt));
    } else if (estimates[at]) {
      list.push(centre_entry(centres[at], Estimate{estimates[at]->value},
                             figures.patients[1] == 0U ? "one_outcome" : "no_variance"));
    } else {
      list.push(centre_entry(
          centres[at], {},
          why_absent(figures, is_auc ? figures.auc_withheld : figures.calibration_withheld)));
    }
  }
  Forest made{text::Json().set("centres", list)};
  if (!pool) return made;
  made.pooled = pool->mean;
  made.json.set("pooled", json_of(pool->mean))
      .set("prediction", json_of(pool->prediction))
      .set("tau_squared", pool->tau_squared)
      .set("i_squared", pool->i_squared)
      .set("heterogeneity", json_of(pool->heterogeneity));
  return made;
}

AccuracyForests accuracy_forests(std::span<const AtCentre> centres, std::size_t cut_off) {
  const auto counts = counts_at(centres, cut_off);
  const auto forest = [&](const std::optional<stats::PooledCount>& pooled, std::size_t outcome) {
    text::Json list;
    for (std::size_t at = 0; at < centres.size(); ++at) {
      const auto& figures = centres[at].figures;
      const auto share = share_of(counts[at].at(1 - outcome));
      list.push(
          centre_entry(centres[at], share,
                       share ? "" : why_absent(figures, !positives_at(figures, cut_off, outcome))));
    }
    return Forest{pooled_count_json(pooled).set("centres", list),
                  pooled.transform([](auto& one) { return one.mean; })};
  };
  const auto [sensitivity, specificity] = stats::pooled_accuracy(counts);
  AccuracyForests made{forest(sensitivity, 1), forest(specificity, 0)};
  made.sensitivity.json.set("if_withheld", sensitivity_if_withheld(centres, cut_off));
  return made;
}

text::Json benefit_forest(std::span<const AtCentre> centres, std::size_t cut_off,
                          double threshold) {
  text::Json list;
  for (const auto& at : centres) {
    const auto [non_events, events] = at.figures.patients;
    const auto found = positives_at(at.figures, cut_off, 1);
    const auto alarms = positives_at(at.figures, cut_off, 0);
    if (!found || !alarms || *events + *non_events == 0 || at.centre->is_case_control()) {
      list.push(centre_entry(at, {}, why_absent(at.figures, !found || !alarms)));
      continue;
    }
    const auto own = stats::net_benefit(
        {found->count, alarms->count, *events - found->count, *non_events - alarms->count},
        threshold);
    list.push(centre_entry(at, own, "")
                  .set("treat_all", stats::net_benefit({*events, *non_events}, threshold).value));
  }
  text::Json json;
  json.set("threshold", threshold).set("centres", list);
  const auto pooled = stats::pooled_net_benefit(counts_at(centres, cut_off), threshold);
  if (!pooled) return json;
  return json.set("pooled", json_of(pooled->mean))
      .set("prediction", json_of(pooled->prediction))
      .set("chance_useful", pooled->chance_useful);
}

text::Json ratio_with_every_centre(std::span<const AtCentre> centres) {
  std::vector<CentreCounts> counts;
  for (const auto& [centre, figures] : centres) {
    if (figures.observed_expected && figures.expected > 0)
      counts.push_back({{{std::round(figures.observed_expected->value * *figures.expected),
                          *figures.expected}}});
  }
  if (std::ranges::none_of(counts, [](auto& one) { return one[0].count == 0; })) return {};
  return pooled_count_json(stats::pooled_poisson_ratio(counts));
}

}  // namespace gynrisk::pooling
