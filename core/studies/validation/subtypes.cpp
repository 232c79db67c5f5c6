#include <algorithm>
#include <cmath>

#include "stats/calibration/multinomial_calibration.hpp"
#include "stats/discrimination/delong.hpp"
#include "stats/discrimination/polytomous_index.hpp"
#include "studies/validation/analyses.hpp"
#include "studies/validation/calibration.hpp"
#include "studies/validation/figures.hpp"
#include "text/strings.hpp"

namespace gynrisk::validation {
namespace {

using cohort::Groups;
using stats::Scale;
using text::Json;

/// The position of the model's outcome that a class stands for, by the plan or else by name.
std::optional<std::size_t> outcome_of(const ValidationOptions& plan, const Predictor& predictor,
                                      std::string_view name) {
  if (!predictor.scored) return std::nullopt;
  for (const auto& [value, outcome] : plan.class_outcomes) {
    if (!text::same_words(value, name)) continue;
    name = outcome;
    break;
  }
  const auto& outcomes = predictor.scored->model->outcomes;
  for (std::size_t at = 0; at < outcomes.size(); ++at) {
    if (text::same_words(outcomes[at].id, name) || text::same_words(outcomes[at].label, name))
      return at;
  }
  return std::nullopt;
}

/// Scores against a yes or no, in one table.
struct Contrast {
  std::vector<double> scores;
  std::vector<std::uint8_t> outcomes;

  void add(double score, bool event) {
    if (std::isnan(score)) return;
    scores.push_back(score);
    outcomes.push_back(event ? 1 : 0);
  }
};

Json contrast_json(std::span<const Contrast> tables) {
  const auto auc = pooled(tables, Scale::logit, tables[0].scores.size(), [](const Contrast& table) {
    return cohort::roc_if_possible(table.scores, table.outcomes).transform(stats::delong_auc);
  });
  return Json()
      .set("n", mean_over(tables, [](auto& table) { return table.scores.size(); }))
      .set("events",
           mean_over(tables, [](auto& table) { return std::ranges::count(table.outcomes, 1); }))
      .set("auc", json_of(auc));
}

/// The rows of one table whose subtype is known, with each outcome's probability.
struct Subtyped {
  std::vector<std::uint32_t> outcomes;
  std::vector<std::vector<double>> probabilities;

  [[nodiscard]] std::vector<stats::Values> columns() const {
    return {probabilities.begin(), probabilities.end()};
  }
};

Subtyped subtyped(const Sample& sample, const Groups& classes,
                  std::span<const std::optional<std::size_t>> outcome_by_class) {
  const auto& all = sample.scored->probabilities;
  Subtyped made{.probabilities = std::vector<std::vector<double>>(all.size())};
  for (const auto row : sample.rows) {
    const auto code = classes.codes[row];
    if (code == Groups::none || !outcome_by_class[code] || std::isnan(all[0][row])) continue;
    made.outcomes.push_back(std::uint32_t(*outcome_by_class[code]));
    for (std::size_t k = 0; k < all.size(); ++k)
      made.probabilities[k].push_back(std::clamp(all[k][row], 0.0, 1.0));
  }
  return made;
}

/// Among the patients of two outcomes, by the second's share of their two probabilities.
Json pair_of_outcomes(std::span<const Subtyped> tables, std::size_t first, std::size_t second) {
  std::vector<Contrast> contrasts;
  for (const auto& [outcomes, p] : tables) {
    auto& contrast = contrasts.emplace_back();
    for (std::size_t at = 0; at < outcomes.size(); ++at) {
      if (outcomes[at] == first || outcomes[at] == second)
        contrast.add(p[second][at] / (p[first][at] + p[second][at]), outcomes[at] == second);
    }
  }
  return contrast_json(contrasts).set("pair", std::vector{first, second});
}

Json calibration_against_the_rest(std::span<const Subtyped> tables, std::size_t outcome,
                                  bool apparent) {
  std::vector<Risks> risks;
  for (const auto& table : tables) {
    std::vector<std::uint8_t> has_it(table.outcomes.size());
    std::ranges::transform(table.outcomes, has_it.begin(),
                           [&](auto own) { return own == outcome; });
    risks.emplace_back(table.probabilities[outcome], std::move(has_it));
  }
  return calibration_json(risks, calibration_of(risks), apparent);
}

}  // namespace

Json each_against_the_rest(const ValidationOptions& plan, const Evaluated& one,
                           const Groups& classes) {
  Json list;
  for (std::uint32_t group = 0; group < classes.names.size(); ++group) {
    const auto outcome = outcome_of(plan, *one.predictor, classes.names[group]);
    const auto tables = one.each([&](const Sample& sample) {
      Contrast contrast;
      for (std::size_t at = 0; at < sample.rows.size(); ++at) {
        const auto row = sample.rows[at];
        if (classes.codes[row] == Groups::none) continue;
        contrast.add(outcome ? sample.scored->probabilities[*outcome][row] : sample.scores[at],
                     classes.codes[row] == group);
      }
      return contrast;
    });
    list.push(
        contrast_json(tables)
            .set("group", classes.names[group])
            .set("probability_of",
                 outcome ? Json(one.predictor->scored->model->outcomes[*outcome].label) : Json()));
  }
  return list;
}

Json subtypes(const ValidationOptions& plan, const Evaluated& one, const Groups& classes) {
  const auto& predictor = *one.predictor;
  std::vector<std::optional<std::size_t>> outcome_by_class;
  outcome_by_class.reserve(classes.names.size());
  for (const auto& name : classes.names)
    outcome_by_class.push_back(outcome_of(plan, predictor, name));
  if (std::ranges::count_if(outcome_by_class, [](auto& found) { return found.has_value(); }) < 2)
    return {};
  const auto tables =
      one.each([&](const Sample& sample) { return subtyped(sample, classes, outcome_by_class); });
  if (std::ranges::any_of(tables, [](auto& table) { return table.outcomes.empty(); })) return {};
  const auto rows = tables[0].outcomes.size();

  std::vector<std::optional<stats::PolytomousIndex>> indices;
  std::vector<stats::MultinomialCalibration> joint;
  for (const auto& table : tables) {
    indices.push_back(stats::polytomous_index(table.outcomes, table.columns()));
    if (!plan.case_control)
      joint.push_back(stats::multinomial_calibration(table.outcomes, table.columns()));
  }
  const auto index = pooled(indices, Scale::logit, rows, [](auto& found) {
    return found ? std::optional(found->index) : std::nullopt;
  });
  const auto& outcomes = predictor.scored->model->outcomes;
  Json list;
  Json pairs;
  for (std::size_t k = 0; k < outcomes.size(); ++k) {
    const auto jointly = [&](std::vector<stats::Estimate> stats::MultinomialCalibration::* part) {
      return json_of(pooled(joint, Scale::natural, rows, [&](auto& fit) {
        return k == 0 || (fit.*part).empty() ? std::nullopt : std::optional((fit.*part)[k - 1]);
      }));
    };
    Json json;
    json.set("outcome", outcomes[k].id)
        .set("label", outcomes[k].label)
        .set("n",
             mean_over(tables, [&](auto& table) { return std::ranges::count(table.outcomes, k); }));
    if (index)
      json.set("pdi", mean_over(indices, [&](auto& found) { return found->by_outcome[k]; }));
    if (!plan.case_control) {
      json.set("calibration", calibration_against_the_rest(tables, k, predictor.choice.apparent))
          .set("joint_in_the_large", jointly(&stats::MultinomialCalibration::in_the_large))
          .set("joint_slope", jointly(&stats::MultinomialCalibration::slopes));
    }
    list.push(json);
    for (auto other = k + 1; other < outcomes.size(); ++other)
      pairs.push(pair_of_outcomes(tables, k, other));
  }
  return Json()
      .set("n", rows)
      .set("unknown", one.rows().size() - rows)
      .set("pdi", json_of(index))
      .set("outcomes", list)
      .set("pairs", pairs);
}

}  // namespace gynrisk::validation
