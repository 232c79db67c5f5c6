#include <tuple>

#include "stats/calibration/net_benefit.hpp"
#include "studies/validation/analyses.hpp"
#include "studies/validation/figures.hpp"

namespace gynrisk::validation {
namespace {

using text::Json;

struct Benefit {
  double threshold;
  stats::Estimate own;
  stats::Estimate over_treating_all;
  double of_treating_all;

  [[nodiscard]] bool is_useful() const {
    return own.value > 1e-12 && over_treating_all.value > 1e-12;
  }
};

Benefit benefit_at(const Evaluated& one, const Rule& rule, double threshold) {
  const auto tables = one.each([&](const Sample& sample) { return two_by_two(sample, rule); });
  const auto over_tables = [&](auto measure) {
    return *pooled(tables, stats::Scale::natural, one.rows().size(),
                   [&](auto& table) { return measure(table, threshold); });
  };
  const auto all = one.outcomes();
  return {threshold, over_tables(stats::net_benefit), over_tables(stats::gain_over_treating_all),
          stats::net_benefit({all.events, all.non_events}, threshold).value};
}

Json benefit_json(const Benefit& benefit) {
  const auto ends = benefit.own.interval;
  return Json()
      .set("threshold", benefit.threshold)
      .set("net_benefit", benefit.own.value)
      .set("se", benefit.own.standard_error)
      .set("low", ends ? Json(ends->low) : Json())
      .set("high", ends ? Json(ends->high) : Json())
      .set("treat_all", benefit.of_treating_all);
}

}  // namespace

Json net_benefits(const ValidationOptions& plan, const Evaluated& one) {
  Json list;
  for (const double threshold : plan.thresholds) {
    const auto rule = one.rule_at(threshold);
    if (!rule || plan.case_control) break;
    const auto benefit = benefit_at(one, *rule, threshold);
    list.push(benefit_json(benefit)
                  .set("over_treat_all", json_of(benefit.over_treating_all))
                  .set("useful", benefit.is_useful()));
  }
  return list;
}

void add_decision_curve(const Evaluated& one, Json& to) {
  Json curve;
  int run = 0;
  int longest = 0;
  int end = 0;
  for (int percent = 0; percent < 100; ++percent) {
    const double threshold = percent / 100.0;
    const auto benefit = benefit_at(one, *one.rule_at(threshold), threshold);
    curve.push(benefit_json(benefit));
    run = benefit.is_useful() ? run + 1 : 0;
    if (run > longest) std::tie(longest, end) = std::pair(run, percent);
  }
  to.set("decision_curve", curve);
  if (longest > 0) to.set("useful_between", std::vector{(end - longest + 1) / 100.0, end / 100.0});
}

}  // namespace gynrisk::validation
