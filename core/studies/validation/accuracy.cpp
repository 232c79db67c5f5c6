#include <algorithm>
#include <array>
#include <cmath>

#include "stats/discrimination/cut_offs.hpp"
#include "studies/validation/analyses.hpp"
#include "studies/validation/cut_off_table.hpp"
#include "studies/validation/figures.hpp"
#include "studies/validation/measures.hpp"
#include "text/strings.hpp"
#include "threshold.hpp"

namespace gynrisk::validation {
namespace {

using stats::OperatingPoint;
using text::Json;

constexpr std::array count_names{"tp", "fp", "fn", "tn"};

Measures measures_at(const ValidationOptions& plan, const Evaluated& one, const Rule& rule) {
  return measures_of(plan,
                     one.each([&](const Sample& sample) { return two_by_two(sample, rule); }));
}

Json counts_json(const Measures& measures) {
  Json json;
  for (std::size_t at = 0; at < count_names.size(); ++at)
    json.set(count_names.at(at), measures.counts.at(at));
  return json;
}

/// A cut-off to a few digits, rounded away from the patient who is at it, so that the rule as
/// printed still counts her.
double as_printed(const Predictor& predictor, double cut_off) {
  const double digits = predictor.is_risk ? 6 : 7;
  const double scale = std::pow(10, digits - 1 - std::floor(std::log10(std::abs(cut_off))));
  if (std::isfinite(scale)) cut_off = std::floor(round_for_threshold(cut_off * scale)) / scale;
  return predictor.oriented(round_for_threshold(cut_off));
}

Rule at_score_of_rank(const Evaluated& one, std::size_t rank) {
  return {Rule::Basis::observed, one.samples[0].roc->scores()[rank]};
}

Json inconclusive_json(const Evaluated& one) {
  std::array<double, 2> by_outcome{};
  for (const auto& sample : one.samples) {
    for (std::size_t at = 0; at < sample.calls.size(); ++at)
      by_outcome.at(sample.outcomes[at]) += sample.calls[at] == cohort::Call::inconclusive ? 1 : 0;
  }
  const auto tables = double(one.samples.size());
  if (by_outcome[0] + by_outcome[1] == 0) return {};
  return Json()
      .set("rows", (by_outcome[0] + by_outcome[1]) / tables)
      .set("events", by_outcome[1] / tables)
      .set("non_events", by_outcome[0] / tables)
      .set("unknown", 0);
}

}  // namespace

Json roc_curve(const Evaluated& one) {
  constexpr double finest_step = 1.0 / 400;
  const auto& roc = *one.samples[0].roc;
  const auto ranks = roc.scores().size();
  const auto all = roc.total();
  Json points;
  double last = HUGE_VAL;
  auto point = stats::at_rank(roc, 0);
  for (std::size_t rank = 0; rank < ranks; ++rank) {
    const auto next =
        rank + 1 < ranks ? stats::at_rank(roc, rank + 1) : OperatingPoint{.specificity = 1};
    // Both ends of a long step are kept, so that no corner is cut.
    if (last - (next.sensitivity - next.specificity) >= finest_step || rank + 1 == ranks) {
      last = point.sensitivity - point.specificity;
      const auto tables = one.each(
          [&](const Sample& sample) { return two_by_two(sample, at_score_of_rank(one, rank)); });
      points.push(Json()
                      .set("cut_off", one.predictor->oriented(point.cut_off))
                      .set("printed", as_printed(*one.predictor, point.cut_off))
                      .set("sensitivity",
                           mean_over(tables, [](auto& t) { return t.true_positives; }) / all.events)
                      .set("specificity", mean_over(tables, [](auto& t) {
                                            return t.true_negatives;
                                          }) / all.non_events));
    }
    point = next;
  }
  return points;
}

Json accuracy(const ValidationOptions& plan, const Evaluated& one, const Rule& rule) {
  const auto& predictor = *one.predictor;
  const auto measures = measures_at(plan, one, rule);
  Json json = counts_json(measures);
  for (std::size_t at = 0; at < measure_names.size(); ++at)
    json.set(measure_names.at(at), json_of(measures.estimates.at(at)));
  const auto printed = [&](double edge) { return as_printed(predictor, edge); };
  json.set("pre_test", measures.pre_test)
      .set("basis", name_of(rule.basis))
      .set("apparent", Json::flag(rule.apparent));
  if (rule.cut_off)
    return json.set("cut_off", predictor.oriented(*rule.cut_off))
        .set("printed", printed(*rule.cut_off));
  return json.set("positive", predictor.positive_bands)
      .set("positive_from", predictor.positive_from)
      .set("printed", predictor.positive_from.transform(printed))
      .set("inconclusive", inconclusive_json(one));
}

Json accuracy_at(const ValidationOptions& plan, const Evaluated& one, double cut_off) {
  return accuracy(plan, one, {Rule::Basis::chosen, one.predictor->oriented(cut_off)});
}

Json at_fixed_specificity(const ValidationOptions& plan, const Evaluated& one) {
  const auto found = one.each([&](const Sample& sample) {
    return stats::sensitivity_at_specificity(*sample.roc, plan.specificity);
  });
  // The highest of the tables' cut-offs reaches the specificity in all of them.
  double cut_off = -HUGE_VAL;
  for (const auto& table : found)
    cut_off = std::fmax(cut_off, table.reached_at ? table.reached_at->cut_off : HUGE_VAL);
  return Json()
      .set("specificity", plan.specificity)
      .set("sensitivity", mean_over(found, [](auto& table) { return table.sensitivity; }))
      .set("reached_at",
           std::isfinite(cut_off) ? accuracy(plan, one, {Rule::Basis::observed, cut_off}) : Json());
}

Json accuracy_by_rank(const ValidationOptions& plan, const Evaluated& one, std::size_t first,
                      std::size_t last) {
  Json list;
  for (auto rank = first; rank < std::min(last, one.samples[0].roc->scores().size()); ++rank)
    list.push(accuracy(plan, one, at_score_of_rank(one, rank)));
  return list.or_else("[]");
}

std::string packed_cut_offs(const ValidationOptions& plan, const Evaluated& one, std::size_t first,
                            std::size_t last) {
  std::string packed;
  if (first == 0) {
    cohort::pack_cell(packed, {"cut_off"});
    for (const auto* const name : count_names) cohort::pack_cell(packed, {name});
    for (const auto name : measure_names) {
      for (const auto* const end : {"", "_low", "_high"})
        cohort::pack_cell(packed, {text::concat({name, end})});
    }
    packed.back() = cohort::row_end;
  }
  for (auto rank = first; rank < std::min(last, one.samples[0].roc->scores().size()); ++rank) {
    const auto rule = at_score_of_rank(one, rank);
    const auto measures = measures_at(plan, one, rule);
    cohort::pack_number(packed, one.predictor->oriented(*rule.cut_off));
    for (const auto count : measures.counts) cohort::pack_number(packed, count);
    for (const auto& estimate : measures.estimates) {
      const auto interval = estimate ? estimate->interval : std::nullopt;
      cohort::pack_number(packed, estimate ? estimate->value : NAN);
      cohort::pack_number(packed, interval ? interval->low : NAN);
      cohort::pack_number(packed, interval ? interval->high : NAN);
    }
    packed.back() = cohort::row_end;
  }
  return packed;
}

Json errors_by(const Evaluated& one, const cohort::Groups& groups) {
  std::vector<Measures> sums(groups.names.size() + 1);
  for (const auto& sample : one.samples) {
    const auto positive = positives(sample, one.main_rule());
    for (std::size_t at = 0; at < positive.size(); ++at) {
      const auto group = std::min<std::size_t>(groups.codes[sample.rows[at]], groups.names.size());
      ++sums[group].counts.at(3 - 2 * positive[at] - sample.outcomes[at]);
    }
  }
  Json list;
  for (std::size_t group = 0; group < sums.size(); ++group) {
    if (std::ranges::max(sums[group].counts) == 0) continue;
    for (double& count : sums[group].counts) count /= double(one.samples.size());
    list.push(counts_json(sums[group])
                  .set("group", group < groups.names.size() ? Json(groups.names[group]) : Json()));
  }
  return Json().set("basis", name_of(one.main_rule().basis)).set("groups", list);
}

}  // namespace gynrisk::validation
