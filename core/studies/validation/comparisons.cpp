#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <iterator>
#include <tuple>

#include "stats/calibration/net_benefit.hpp"
#include "stats/discrimination/auc_sample_size.hpp"
#include "stats/discrimination/delong.hpp"
#include "stats/discrimination/reclassification.hpp"
#include "studies/validation/analyses.hpp"
#include "studies/validation/figures.hpp"
#include "studies/validation/performance.hpp"

namespace gynrisk::validation {
namespace {

using stats::Scale;
using text::Json;

/// With more predictors than this, each is compared with the first alone, unless every pair is
/// asked for.
constexpr std::size_t most_for_all_pairs = 8;

Rows rows_in_both(std::span<const std::uint32_t> first, std::span<const std::uint32_t> second) {
  Rows both;
  both.reserve(std::min(first.size(), second.size()));
  std::ranges::set_intersection(first, second, std::back_inserter(both));
  return both;
}

/// Two predictors on the rows that they share.
struct Pair {
  Evaluated first;
  Evaluated second;

  [[nodiscard]] auto each(auto of_samples) const {
    std::vector<decltype(of_samples(first.samples[0], second.samples[0]))> all;
    const auto tables = std::max(first.samples.size(), second.samples.size());
    all.reserve(tables);
    for (std::size_t table = 0; table < tables; ++table)
      all.push_back(of_samples(first.in_table(table), second.in_table(table)));
    return all;
  }
  [[nodiscard]] auto difference(const auto& tables, auto estimate_of) const {
    return pooled(tables, Scale::natural, first.rows().size(), estimate_of);
  }
};

/// The curve has sorted the scores already.
std::vector<double> quartiles_of(const stats::Roc& roc) {
  std::vector<double> ascending;
  ascending.reserve(roc.ranks().size());
  for (std::size_t rank = 0; rank < roc.scores().size(); ++rank)
    ascending.insert(ascending.end(), roc.at(rank).events + roc.at(rank).non_events,
                     roc.scores()[rank]);
  return stats::quartile_edges(ascending);
}

Json mean_table(std::span<const stats::Reclassification> tables,
                stats::ContingencyTable stats::Reclassification::* part) {
  Json rows;
  for (std::size_t row = 0; row < (tables[0].*part).size(); ++row) {
    Json cells;
    for (std::size_t cell = 0; cell < (tables[0].*part)[row].size(); ++cell)
      cells.push(mean_over(tables, [&](auto& table) { return (table.*part)[row][cell]; }));
    rows.push(cells);
  }
  return rows;
}

/// From the second's categories to the first's, so that its sign is that of z.
Json reclassification(const ValidationOptions& plan, const Pair& pair) {
  const auto& [one, other] = std::tie(*pair.first.predictor, *pair.second.predictor);
  if (one.is_ordinal || other.is_ordinal) return {};
  const bool given = !plan.categories.empty() && one.is_risk && other.is_risk;
  const auto tables = pair.each([&](const Sample& first, const Sample& second) {
    const auto before = given ? plan.categories : quartiles_of(*second.roc);
    const auto after = given ? plan.categories : quartiles_of(*first.roc);
    return stats::reclassify({second.scores, before}, {first.scores, after}, first.outcomes);
  });
  const auto part = [&](stats::Estimate stats::Nri::* member) {
    return json_of(pair.difference(
        tables, [&](auto& table) { return stats::net_reclassification(table).value().*member; }));
  };
  return Json()
      .set("edges", given ? Json(plan.categories) : Json())
      .set("events", mean_table(tables, &stats::Reclassification::events))
      .set("non_events", mean_table(tables, &stats::Reclassification::non_events))
      .set("nri_events", part(&stats::Nri::events))
      .set("nri_non_events", part(&stats::Nri::non_events))
      .set("nri", part(&stats::Nri::total));
}

/// By outcome, in each table.
using Disagreements = std::vector<std::array<stats::Discordance, 2>>;

Disagreements disagreements(const Pair& pair, const Rule& first_rule, const Rule& second_rule) {
  return pair.each([&](const Sample& first, const Sample& second) {
    const auto a = positives(first, first_rule);
    const auto b = positives(second, second_rule);
    std::array<std::uint32_t, 8> cells{};
    for (std::size_t at = 0; at < a.size(); ++at)
      ++cells[4 * first.outcomes[at] + 2 * a[at] + b[at]];
    return std::array<stats::Discordance, 2>{
        {{cells[1], cells[2], cells[0] + cells[1] + cells[2] + cells[3]},
         {cells[6], cells[5], cells[4] + cells[5] + cells[6] + cells[7]}}};
  });
}

/// By Tango's interval and McNemar's test, unless the imputations make the counts differ.
Json paired_proportion(const Pair& pair, const Disagreements& tables, std::size_t outcome) {
  const auto first = tables[0].at(outcome);
  const bool alike = std::ranges::all_of(tables, [&](auto& table) {
    return table.at(outcome).net() == first.net() &&
           table.at(outcome).both_ways() == first.both_ways();
  });
  const auto difference =
      pair.difference(std::span(tables).first(alike ? 1 : tables.size()),
                      [&](auto& table) { return stats::paired_difference(table.at(outcome)); });
  return Json()
      .set("first_alone",
           mean_over(tables, [&](auto& table) { return table.at(outcome).first_alone; }))
      .set("second_alone",
           mean_over(tables, [&](auto& table) { return table.at(outcome).second_alone; }))
      .set("difference", json_of(stats::clipped(*difference, {-1, 1})))
      .set("p", alike ? stats::mcnemar_mid_p(first)
                      : stats::rubin_test(*difference).transform([](auto test) { return test.p; }));
}

void add_at_cut_offs(const ValidationOptions& plan, const Pair& pair, Json& to) {
  const auto& [first, second] = pair;
  const auto tables = disagreements(pair, first.main_rule(), second.main_rule());
  to.set("sensitivity", paired_proportion(pair, tables, 1))
      .set("specificity", paired_proportion(pair, tables, 0))
      .set("cut_off_apparent",
           Json::flag(first.main_rule().apparent || second.main_rule().apparent));
  Json benefits;
  for (const double threshold : plan.thresholds) {
    if (plan.case_control || !first.rule_at(threshold) || !second.rule_at(threshold)) break;
    const auto difference = pair.difference(
        disagreements(pair, *first.rule_at(threshold), *second.rule_at(threshold)),
        [&](auto& table) { return stats::net_benefit_difference(table[1], table[0], threshold); });
    benefits.push(Json().set("threshold", threshold).set("difference", json_of(difference)));
  }
  to.set("net_benefit", benefits);
}

/// The first table stands for the mix of outcomes, and the aim is scaled to the pooled error.
Json size_to_show(const ValidationOptions& plan, const Pair& pair,
                  const stats::Estimate& in_first_table, const stats::Estimate& difference) {
  if (!(in_first_table.standard_error > 0) || !(difference.standard_error > 0)) return {};
  const double aim = std::abs(plan.difference.value_or(difference.value)) *
                     (*in_first_table.standard_error / *difference.standard_error);
  if (aim == 0) return {};
  const auto size = stats::auc_sample_size(*pair.first.samples[0].roc, *pair.second.samples[0].roc,
                                           {std::fmin(aim, 1)});
  return size ? Json().set("events", size->events).set("non_events", size->non_events) : Json();
}

Json compare(const ValidationOptions& plan, const Evaluated& one, const Evaluated& other) {
  const auto rows = rows_in_both(one.rows(), other.rows());
  const Pair pair{one.on(rows), other.on(rows)};
  Json json;
  json.set("first", one.predictor->choice.name)
      .set("second", other.predictor->choice.name)
      .set("n", rows.size());
  if (!pair.first.has_curve()) return json;

  const auto by_delong = pair.each(
      [](const Sample& a, const Sample& b) { return stats::delong_difference(*a.roc, *b.roc); });
  const auto by_hanley = pair.each([&](const Sample& a, const Sample& b) {
    return stats::hanley_mcneil_difference(*a.roc, *b.roc, plan.correlation);
  });
  const auto difference = *pair.difference(by_delong, std::identity{});
  const auto mean_auc = [](const Evaluated& of) {
    return of.samples.size() == 1 ? of.samples[0].roc->auc() : auc_of(of)->value;
  };
  json.set("events", pair.first.outcomes().events)
      .set("first_auc", mean_auc(pair.first))
      .set("second_auc", mean_auc(pair.second))
      .set("difference", json_of(stats::clipped(difference, {-1, 1})))
      .set("hanley_mcneil",
           json_of(stats::rubin_test(*pair.difference(by_hanley, std::identity{}))))
      .set("reclassification", reclassification(plan, pair))
      .set("sample_size", size_to_show(plan, pair, by_delong[0], difference));
  if (const auto test = stats::rubin_test(difference))
    json.set("z", test->statistic).set("p", test->p);
  add_at_cut_offs(plan, pair, json);
  return json;
}

}  // namespace

Json comparisons(const Evaluation& evaluation, const cohort::Progress& progress) {
  const auto& [study, predictors, imputed] = evaluation;
  const auto count = predictors.size();
  const auto firsts = study->plan.all_pairs.value_or(count <= most_for_all_pairs) ? count : 1;
  Json list;
  for (std::size_t first = 0; first < firsts; ++first) {
    for (auto second = first + 1; second < count; ++second) {
      list.push(compare(study->plan, predictors[first], predictors[second])
                    .set("pair", std::vector{first, second}));
      progress(double(first * count + second) / double(firsts * count));
    }
  }
  return list.or_else("[]");
}

Json on_common_rows(const Evaluation& evaluation) {
  std::optional<Rows> common;
  std::size_t most = 0;
  for (const auto& one : evaluation.predictors) {
    if (!one.has_curve()) continue;
    common =
        rows_in_both(common ? std::span<const std::uint32_t>(*common) : one.rows(), one.rows());
    most = std::max(most, one.rows().size());
  }
  if (!common || common->size() == most) return {};
  return Json::list(evaluation.predictors, [&](const Evaluated& one) {
    return performance_of(evaluation.study->plan, one.on(one.has_curve() ? *common : Rows()),
                          Calibrate::no)
        .json;
  });
}

}  // namespace gynrisk::validation
