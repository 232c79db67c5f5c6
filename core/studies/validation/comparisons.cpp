#include <algorithm>

#include "stats/discrimination/auc_sample_size.hpp"
#include "stats/discrimination/delong.hpp"
#include "stats/discrimination/reclassification.hpp"
#include "stats/summary.hpp"
#include "studies/validation/analyses.hpp"
#include "studies/validation/figures.hpp"

namespace gynrisk::validation {
namespace {

using stats::Roc;
using text::Json;

/// With more predictors than this, each is compared with the first alone, unless every pair is
/// asked for.
constexpr std::size_t most_for_all_pairs = 8;

/// A predictor on the rows that it shares with another.
struct Shared {
  Shared(const Predictor& whole, const Predictor& other) : predictor(&whole) {
    auto theirs = other.rows.begin();
    std::vector<std::uint8_t> outcomes;
    for (std::size_t at = 0; at < whole.rows.size(); ++at) {
      while (theirs != other.rows.end() && *theirs < whole.rows[at]) ++theirs;
      if (theirs == other.rows.end() || *theirs != whole.rows[at]) continue;
      scores.push_back(whole.scores[at]);
      outcomes.push_back(whole.outcomes[at]);
    }
    if (!is_whole()) own = cohort::roc_if_possible(scores, outcomes);
  }

  [[nodiscard]] bool is_whole() const { return scores.size() == predictor->rows.size(); }
  [[nodiscard]] const std::optional<Roc>& roc() const { return is_whole() ? predictor->roc : own; }

  /// The curve has sorted the scores already.
  [[nodiscard]] std::vector<double> quartiles() const {
    std::vector<double> ascending;
    ascending.reserve(scores.size());
    for (std::size_t rank = 0; rank < roc()->scores().size(); ++rank) {
      const auto tied = roc()->at(rank);
      ascending.insert(ascending.end(), tied.events + tied.non_events, roc()->scores()[rank]);
    }
    return stats::quartile_edges(ascending);
  }

  const Predictor* predictor;
  std::vector<double> scores;
  std::optional<Roc> own;
};

/// From the second's categories to the first's, so that its sign is that of z.
Json reclassification(const ValidationOptions& plan, const Shared& first, const Shared& second) {
  if (first.predictor->is_ordinal || second.predictor->is_ordinal) return {};
  const bool given =
      !plan.categories.empty() && first.predictor->is_risk && second.predictor->is_risk;
  const auto before = given ? plan.categories : second.quartiles();
  const auto after = given ? plan.categories : first.quartiles();
  const auto tables =
      stats::reclassify({second.scores, before}, {first.scores, after}, first.roc()->outcomes());
  const auto nri = stats::net_reclassification(tables).value();
  return Json()
      .set("edges", given ? Json(plan.categories) : Json())
      .set("events", tables.events)
      .set("non_events", tables.non_events)
      .set("nri_events", json_of(nri.events))
      .set("nri_non_events", json_of(nri.non_events))
      .set("nri", json_of(nri.total));
}

Json compare(const ValidationOptions& plan, const Predictor& one, const Predictor& other) {
  const Shared first(one, other);
  const Shared second(other, one);
  Json json;
  json.set("first", one.choice.name).set("second", other.choice.name).set("n", first.scores.size());
  if (!first.roc()) return json;

  const Roc& a = *first.roc();
  const Roc& b = *second.roc();
  const auto difference = stats::delong_difference(a, b);
  json.set("events", a.total().events)
      .set("first_auc", a.auc())
      .set("second_auc", b.auc())
      .set("difference", json_of(difference))
      .set("hanley_mcneil",
           json_of(stats::z_test(stats::hanley_mcneil_difference(a, b, plan.correlation))))
      .set("reclassification", reclassification(plan, first, second));
  if (const auto test = stats::z_test(difference)) json.set("z", test->statistic).set("p", test->p);
  if (const auto size = stats::auc_sample_size(a, b, {plan.difference}))
    json.set("sample_size", Json().set("events", size->events).set("non_events", size->non_events));
  return json;
}

}  // namespace

Json comparisons(const PreparedValidation& study, const cohort::Progress& progress) {
  const auto count = study.predictors.size();
  const auto firsts = study.plan.all_pairs.value_or(count <= most_for_all_pairs) ? count : 1;
  Json list;
  for (std::size_t first = 0; first < firsts; ++first) {
    for (auto second = first + 1; second < count; ++second) {
      list.push(compare(study.plan, study.predictors[first], study.predictors[second])
                    .set("pair", std::vector{first, second}));
      progress(double(first * count + second) / double(firsts * count));
    }
  }
  return list.or_else("[]");
}

}  // namespace gynrisk::validation
