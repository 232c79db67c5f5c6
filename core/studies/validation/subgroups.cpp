#include <algorithm>
#include <cmath>

#include "error.hpp"
#include "stats/discrimination/delong.hpp"
#include "stats/pooling/pooled_auc.hpp"
#include "studies/validation/analyses.hpp"
#include "studies/validation/figures.hpp"
#include "text/strings.hpp"

namespace gynrisk::validation {
namespace {

using cohort::Groups;
using text::Json;

constexpr std::size_t most_groups = 100;

struct Sample {
  std::vector<double> scores;
  std::vector<std::uint8_t> outcomes;

  void add(double score, bool event) {
    scores.push_back(score);
    outcomes.push_back(event ? 1 : 0);
  }
  [[nodiscard]] std::optional<stats::Estimate> auc() const {
    return cohort::roc_if_possible(scores, outcomes).transform(stats::delong_auc);
  }
  [[nodiscard]] Json json(std::string_view group, const std::optional<stats::Estimate>& auc) const {
    return Json()
        .set("group", group)
        .set("n", scores.size())
        .set("events", std::ranges::count(outcomes, 1))
        .set("auc", json_of(auc));
  }
};

/// The position of the model's outcome that a class stands for, by the plan or else by name.
std::optional<std::size_t> outcome_of(const ValidationOptions& plan, const scoring::Model& model,
                                      std::string_view name) {
  for (const auto& [value, outcome] : plan.class_outcomes) {
    if (!text::same_words(value, name)) continue;
    name = outcome;
    break;
  }
  for (std::size_t at = 0; at < model.outcomes.size(); ++at) {
    if (text::same_words(model.outcomes[at].id, name) ||
        text::same_words(model.outcomes[at].label, name))
      return at;
  }
  return std::nullopt;
}

}  // namespace

bool are_few(const Groups& groups, std::size_t rows) {
  const auto count = groups.names.size();
  return count <= most_groups && (count <= 2 || 2 * count <= rows);
}

Groups few_groups(const PreparedValidation& study, const std::string& column) {
  const auto& cohort = *study.cohort;
  auto groups = cohort.groups(cohort.table().column(column));
  const auto count = groups.names.size();
  if (!are_few(groups, cohort.rows())) {
    throw Error(
        "too_many_groups",
        text::concat(
            {text::in_quotes(column), " has ", cohort::whole(count),
             " different values. Groups must be 100 at most, of two rows or more on average."}));
  }
  return groups;
}

Json subgroups(const Predictor& predictor, const Groups& groups) {
  // Rows without a group come last, and are not pooled.
  std::vector<Sample> samples(groups.names.size() + 1);
  for (std::size_t at = 0; at < predictor.rows.size(); ++at) {
    const auto group = std::min<std::size_t>(groups.codes[predictor.rows[at]], groups.names.size());
    samples[group].add(predictor.scores[at], predictor.outcomes[at] == 1);
  }
  std::vector<std::optional<stats::Estimate>> aucs;
  std::vector<stats::Estimate> centres;
  centres.reserve(groups.names.size());
  for (std::size_t group = 0; group < groups.names.size(); ++group)
    centres.push_back(aucs.emplace_back(samples[group].auc()).value_or(stats::Estimate{0.5}));
  const auto pooled = stats::pooled_auc(centres);

  Json list;
  std::vector<std::string> left_out;
  for (std::size_t group = 0; group < groups.names.size(); ++group) {
    const auto weight = pooled ? pooled->weights[group] : std::nullopt;
    list.push(samples[group].json(groups.names[group], aucs[group]).set("weight", weight));
    if (pooled && !weight) left_out.push_back(groups.names[group]);
  }
  if (!samples.back().scores.empty()) list.push(samples.back().json("", samples.back().auc()));
  Json json;
  json.set("groups", list);
  if (!pooled) return json;
  const auto ends = [](stats::Interval range) { return std::vector{range.low, range.high}; };
  return json.set("pooled", Json()
                                .set("auc", json_of(pooled->auc))
                                .set("prediction", pooled->prediction.transform(ends))
                                .set("tau_squared", pooled->tau_squared)
                                .set("i_squared", pooled->i_squared)
                                .set("heterogeneity", json_of(pooled->heterogeneity))
                                .set("left_out", left_out));
}

Json each_against_the_rest(const PreparedValidation& study, const Predictor& predictor,
                           const Groups& classes) {
  Json list;
  for (std::uint32_t group = 0; group < classes.names.size(); ++group) {
    const auto& scored = predictor.scored;
    const auto outcome =
        scored ? outcome_of(study.plan, *scored->model, classes.names[group]) : std::nullopt;
    Sample sample;
    for (std::size_t at = 0; at < predictor.rows.size(); ++at) {
      const auto row = predictor.rows[at];
      const double score = outcome ? scored->probabilities[*outcome][row] : predictor.scores[at];
      if (classes.codes[row] != Groups::none && !std::isnan(score))
        sample.add(score, classes.codes[row] == group);
    }
    list.push(sample.json(classes.names[group], sample.auc())
                  .set("probability_of",
                       outcome ? Json(scored->model->outcomes[*outcome].label) : Json()));
  }
  return list;
}

}  // namespace gynrisk::validation
