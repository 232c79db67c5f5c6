#include <algorithm>
#include <array>
#include <cmath>

#include "stats/discrimination/cut_offs.hpp"
#include "studies/validation/analyses.hpp"
#include "studies/validation/cut_off_table.hpp"
#include "studies/validation/figures.hpp"
#include "text/strings.hpp"
#include "threshold.hpp"

namespace gynrisk::validation {
namespace {

using cohort::Call;
using stats::OperatingPoint;
using stats::TwoByTwo;
using text::Json;

void count(TwoByTwo& table, bool positive, bool event) {
  if (positive) {
    ++(event ? table.true_positives : table.false_positives);
  } else {
    ++(event ? table.false_negatives : table.true_negatives);
  }
}

Json counts_json(const TwoByTwo& table) {
  return Json()
      .set("tp", table.true_positives)
      .set("fp", table.false_positives)
      .set("fn", table.false_negatives)
      .set("tn", table.true_negatives);
}

constexpr auto measure_names = std::to_array<std::string_view>(
    {"sensitivity", "specificity", "accuracy", "ppv", "npv", "lr_positive", "lr_negative",
     "post_test_positive", "post_test_negative"});

/// What the study can tell from a 2 x 2 table.
struct Measures {
  /// In the order of `measure_names`.
  std::array<std::optional<stats::Estimate>, measure_names.size()> estimates;
  std::optional<double> pre_test;
};

Measures measures_of(const ValidationOptions& plan, const TwoByTwo& table) {
  auto found = stats::diagnostic_accuracy(table);
  auto pre_test = plan.prevalence;
  if (plan.case_control) {
    found.accuracy = found.positive_predictive_value = found.negative_predictive_value = {};
  } else if (!pre_test && found.sensitivity && found.specificity) {
    pre_test = found.prevalence->value;
  }
  const auto after = [&](const std::optional<stats::Estimate>& ratio) {
    return pre_test && ratio ? std::optional(stats::post_test_probability(*pre_test, *ratio))
                             : std::nullopt;
  };
  return {{found.sensitivity, found.specificity, found.accuracy, found.positive_predictive_value,
           found.negative_predictive_value, found.positive_likelihood_ratio,
           found.negative_likelihood_ratio, after(found.positive_likelihood_ratio),
           after(found.negative_likelihood_ratio)},
          pre_test};
}

Json table_json(const ValidationOptions& plan, const TwoByTwo& table) {
  const auto [estimates, pre_test] = measures_of(plan, table);
  Json json = counts_json(table);
  for (std::size_t at = 0; at < estimates.size(); ++at)
    json.set(measure_names.at(at), json_of(estimates.at(at)));
  return json.set("pre_test", pre_test);
}

/// A cut-off to a few digits, rounded away from the patient who is at it, so that the rule as
/// printed still counts her.
double as_printed(const Predictor& predictor, double cut_off) {
  const double digits = predictor.is_risk ? 6 : 7;
  const double scale = std::pow(10, digits - 1 - std::floor(std::log10(std::abs(cut_off))));
  if (std::isfinite(scale)) cut_off = std::floor(round_for_threshold(cut_off * scale)) / scale;
  return predictor.oriented(round_for_threshold(cut_off));
}

Json point_json(const PreparedValidation& study, const Predictor& predictor,
                const OperatingPoint& point) {
  return table_json(study.plan, point.table)
      .set("cut_off", predictor.oriented(point.cut_off))
      .set("printed", as_printed(predictor, point.cut_off));
}

/// Adds the accuracy by the model's own bands. Inconclusive results first count as positive, since
/// they too lead to referral, and are then left out.
void add_published(const PreparedValidation& study, const Predictor& predictor, Json& list) {
  TwoByTwo all;
  TwoByTwo conclusive;
  cohort::Tally inconclusive;
  for (std::size_t at = 0; at < predictor.calls.size(); ++at) {
    const Call call = predictor.calls[at];
    const bool event = predictor.outcomes[at] == 1;
    count(all, call != Call::negative, event);
    if (call == Call::inconclusive) {
      inconclusive.add(static_cast<cohort::Outcome>(event));
    } else {
      count(conclusive, call == Call::positive, event);
    }
  }
  const auto add = [&](const char* basis, const TwoByTwo& table) {
    list.push(table_json(study.plan, table)
                  .set("basis", basis)
                  .set("apparent", Json::flag(predictor.choice.apparent))
                  .set("positive", predictor.positive_bands)
                  .set("positive_from", predictor.positive_from)
                  .set("printed", predictor.positive_from.transform(
                                      [&](double edge) { return as_printed(predictor, edge); }))
                  .set("inconclusive", inconclusive.rows() > 0 ? json_of(inconclusive) : Json()));
  };
  add("published", all);
  if (inconclusive.rows() > 0) add("conclusive", conclusive);
}

}  // namespace

Json roc_curve(const Predictor& predictor) {
  constexpr double finest_step = 1.0 / 400;
  const auto& roc = *predictor.roc;
  const auto ranks = roc.scores().size();
  Json points;
  double last = HUGE_VAL;
  auto point = stats::at_rank(roc, 0);
  for (std::size_t rank = 0; rank < ranks; ++rank) {
    const auto next =
        rank + 1 < ranks ? stats::at_rank(roc, rank + 1) : OperatingPoint{.specificity = 1};
    // Both ends of a long step are kept, so that no corner is cut.
    if (last - (next.sensitivity - next.specificity) >= finest_step || rank + 1 == ranks) {
      last = point.sensitivity - point.specificity;
      points.push(Json()
                      .set("cut_off", predictor.oriented(point.cut_off))
                      .set("printed", as_printed(predictor, point.cut_off))
                      .set("sensitivity", point.sensitivity)
                      .set("specificity", point.specificity));
    }
    point = next;
  }
  return points;
}

Json accuracy_at(const PreparedValidation& study, const Predictor& predictor, double cut_off) {
  return point_json(study, predictor,
                    stats::at_cut_off(*predictor.roc, predictor.oriented(cut_off)))
      .set("basis", "chosen");
}

Json accuracies(const PreparedValidation& study, const Predictor& predictor) {
  Json list;
  if (!predictor.calls.empty()) add_published(study, predictor, list);
  if (const auto& choice = predictor.choice; choice.cut_off) {
    list.push(accuracy_at(study, predictor, *choice.cut_off)
                  .set("apparent", Json::flag(choice.apparent || choice.cut_off_apparent)));
  }
  return list.push(point_json(study, predictor, stats::youden(*predictor.roc))
                       .set("basis", "youden")
                       .set("apparent", true));
}

Json at_fixed_specificity(const PreparedValidation& study, const Predictor& predictor) {
  const auto found = stats::sensitivity_at_specificity(*predictor.roc, study.plan.specificity);
  return Json()
      .set("specificity", study.plan.specificity)
      .set("sensitivity", found.sensitivity)
      .set("reached_at",
           found.reached_at ? point_json(study, predictor, *found.reached_at) : Json());
}

Json accuracy_by_rank(const PreparedValidation& study, const Predictor& predictor,
                      std::size_t first, std::size_t last) {
  Json list;
  for (auto rank = first; rank < std::min(last, predictor.roc->scores().size()); ++rank)
    list.push(point_json(study, predictor, stats::at_rank(*predictor.roc, rank)));
  return list.or_else("[]");
}

std::string packed_cut_offs(const PreparedValidation& study, const Predictor& predictor,
                            std::size_t first, std::size_t last) {
  std::string packed;
  if (first == 0) {
    for (const auto* const name : {"cut_off", "tp", "fp", "fn", "tn"})
      cohort::pack_cell(packed, {name});
    for (const auto name : measure_names) {
      for (const auto* const end : {"", "_low", "_high"})
        cohort::pack_cell(packed, {text::concat({name, end})});
    }
    packed.back() = cohort::row_end;
  }
  for (auto rank = first; rank < std::min(last, predictor.roc->scores().size()); ++rank) {
    const auto point = stats::at_rank(*predictor.roc, rank);
    const auto& table = point.table;
    cohort::pack_number(packed, predictor.oriented(point.cut_off));
    for (const auto count :
         {table.true_positives, table.false_positives, table.false_negatives, table.true_negatives})
      cohort::pack_number(packed, count);
    for (const auto& estimate : measures_of(study.plan, table).estimates) {
      const auto interval = estimate ? estimate->interval : std::nullopt;
      cohort::pack_number(packed, estimate ? estimate->value : NAN);
      cohort::pack_number(packed, interval ? interval->low : NAN);
      cohort::pack_number(packed, interval ? interval->high : NAN);
    }
    packed.back() = cohort::row_end;
  }
  return packed;
}

Json errors_by(const Predictor& predictor, const cohort::Groups& groups) {
  const auto& roc = *predictor.roc;
  const auto& chosen = predictor.choice.cut_off;
  const bool published = !chosen && !predictor.calls.empty();
  const auto point =
      chosen ? stats::at_cut_off(roc, predictor.oriented(*chosen)) : stats::youden(roc);
  const auto negatives = point.table.false_negatives + point.table.true_negatives;

  std::vector<TwoByTwo> tables(groups.names.size() + 1);
  for (std::size_t at = 0; at < predictor.rows.size(); ++at) {
    const auto below = roc.below(roc.ranks()[at]);
    const bool positive = published ? predictor.calls[at] != Call::negative
                                    : below.events + below.non_events >= negatives;
    const auto group = std::min<std::size_t>(groups.codes[predictor.rows[at]], groups.names.size());
    count(tables[group], positive, predictor.outcomes[at] == 1);
  }
  Json list;
  for (std::size_t group = 0; group < tables.size(); ++group) {
    if (tables[group] == TwoByTwo{}) continue;
    list.push(counts_json(tables[group])
                  .set("group", group < groups.names.size() ? Json(groups.names[group]) : Json()));
  }
  const auto* const basis = chosen ? "chosen" : "youden";
  return Json().set("basis", published ? "published" : basis).set("groups", list);
}

}  // namespace gynrisk::validation
