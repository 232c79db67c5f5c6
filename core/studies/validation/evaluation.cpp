#include "studies/validation/evaluation.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "error.hpp"
#include "stats/discrimination/cut_offs.hpp"
#include "stats/summary.hpp"
#include "studies/validation/clinical_cut_offs.hpp"
#include "studies/validation/groups.hpp"
#include "text/strings.hpp"

namespace gynrisk::validation {
namespace {

using cohort::Predictor;
using Basis = Rule::Basis;

/// Rows times imputations times predictors. Each takes some 60 bytes.
constexpr double most_imputed_results = 15e6;

/// Of several tables' cut-offs it is the middle one, so it is a score that some patient has.
Rule youdens_rule(const Evaluated& one) {
  const auto cut_offs = stats::sorted(
      one.each([](const Sample& sample) { return stats::youden(*sample.roc).cut_off; }));
  return {Basis::youden, cut_offs[(cut_offs.size() - 1) / 2], true};
}

std::vector<Rule> rules_of(const PreparedValidation& study, const Evaluated& one) {
  const auto& predictor = *one.predictor;
  const auto& choice = predictor.choice;
  std::vector<Rule> rules;
  if (!predictor.positive_bands.empty()) {
    rules.push_back({Basis::published, std::nullopt, choice.apparent});
    const auto is_undecided = [](const Sample& sample) {
      return std::ranges::contains(sample.calls, cohort::Call::inconclusive);
    };
    if (std::ranges::any_of(one.samples, is_undecided))
      rules.push_back({Basis::conclusive, std::nullopt, choice.apparent});
  }
  for (const double cut_off : choice.cut_offs) {
    rules.push_back(
        {Basis::chosen, predictor.oriented(cut_off), choice.apparent || choice.cut_off_apparent});
  }
  if (rules.empty() && predictor.is_risk) {
    for (const double threshold : study.plan.thresholds)
      rules.push_back({Basis::threshold, threshold, choice.apparent});
  }
  if (rules.empty() && predictor.column && !predictor.is_risk && !choice.low) {
    const auto held = study.cohort->finding_in(*predictor.column);
    const auto usual =
        held ? clinical_cut_off(study.cohort->built_in()[held->finding].id) : std::nullopt;
    if (usual) rules.push_back({Basis::clinical, *usual / held->factor});
  }
  if (one.has_curve()) rules.push_back(youdens_rule(one));
  return rules;
}

imputation::Wanted::Numbers numbers_of(const Predictor& predictor) {
  return {*predictor.column, &predictor.readings, predictor.is_risk};
}

/// Keeps the rows that have a result in every table, and counts the others as left out.
Evaluated across_tables(const PreparedValidation& study, const Predictor& recorded,
                        std::vector<Predictor> tables) {
  Rows shared = tables[0].rows;
  for (const auto& table : tables) {
    Rows both;
    std::ranges::set_intersection(shared, table.rows, std::back_inserter(both));
    shared = std::move(both);
  }
  Evaluated made{.predictor = &recorded, .left_out = tables[0].left_out};
  cohort::Tally unsteady;
  for (const auto row : tables[0].rows) {
    if (!std::ranges::binary_search(shared, row)) unsteady.add(study.cohort->outcomes()[row]);
  }
  if (unsteady.rows() > 0) made.left_out.emplace_back("No result in some imputations", unsteady);
  for (auto& table : tables) made.samples.push_back(owned_part_of(std::move(table), shared));
  made.rules = rules_of(study, made);
  return made;
}

}  // namespace

stats::OutcomeCounts Evaluated::outcomes() const {
  if (has_curve()) return samples[0].roc->total();
  const auto events = std::uint32_t(std::ranges::count(samples[0].outcomes, 1));
  return {events, std::uint32_t(rows().size()) - events};
}

const Rule& Evaluated::main_rule() const {
  const auto chosen = std::ranges::find(rules, Basis::chosen, &Rule::basis);
  return chosen == rules.end() ? rules.at(0) : *chosen;
}

std::optional<Rule> Evaluated::rule_at(double threshold) const {
  if (predictor->is_risk) return Rule{Basis::threshold, threshold};
  if (rules.empty() || main_rule().basis == Basis::youden) return std::nullopt;
  return main_rule();
}

Evaluated Evaluated::on(std::span<const std::uint32_t> some) const {
  return {predictor, each([&](const Sample& sample) { return part_of(sample, some); }), rules};
}

std::optional<stats::RubinEstimate> pooled(std::span<const std::optional<stats::Estimate>> tables,
                                           stats::Scale scale, std::size_t rows) {
  std::vector<stats::Estimate> all;
  for (const auto& table : tables) {
    if (!table) return std::nullopt;
    all.push_back(*table);
  }
  return stats::rubin(all, scale, double(rows) - 1);
}

Evaluation as_recorded(const PreparedValidation& study) {
  Evaluation made{&study};
  for (const auto& predictor : study.predictors) {
    Evaluated one{&predictor, {sample_of(predictor)}, {}, predictor.left_out};
    one.rules = rules_of(study, one);
    made.predictors.push_back(std::move(one));
  }
  return made;
}

imputation::CohortProblem imputation_problem(const PreparedValidation& study) {
  const auto& cohort = *study.cohort;
  const auto& plan = study.plan;
  if (double(cohort.rows()) * plan.imputations * double(study.predictors.size()) >
      most_imputed_results) {
    throw Error("too_large_to_impute",
                text::concat({"Rows times imputations times predictors may be 15 million at most, ",
                              "and here it is ", cohort::whole(cohort.rows()), " x ",
                              cohort::whole(plan.imputations), " x ",
                              cohort::whole(study.predictors.size()),
                              ". Choose fewer imputations or predictors."}));
  }
  imputation::Wanted wanted{study.models()};
  for (const auto& predictor : study.predictors) {
    if (predictor.column) wanted.numbers.push_back(numbers_of(predictor));
  }
  const auto& classes =
      plan.classes.empty() && outcome_classes(cohort) ? cohort.choices().outcome : plan.classes;
  for (const auto& header : {classes, plan.centre, plan.by}) {
    if (header.empty()) continue;
    (void)few_groups(cohort, header);
    wanted.groupings.push_back(cohort.table().column(header));
  }
  for (const auto& header : plan.impute_with)
    wanted.helpers.push_back(cohort.table().column(header));
  return imputation::problem_of(cohort, wanted, plan.seed);
}

Evaluation with_imputations(const PreparedValidation& study,
                            const std::shared_ptr<const imputation::ImputedCohort>& imputed,
                            const cohort::Progress& progress, imputation::Delta delta) {
  std::vector<std::size_t> changed_models;
  std::vector<std::size_t> changed_columns;
  std::vector<const scoring::Model*> models;
  for (std::size_t at = 0; at < study.predictors.size(); ++at) {
    const auto& predictor = study.predictors[at];
    if (predictor.column && imputed->changes(numbers_of(predictor))) changed_columns.push_back(at);
    if (!predictor.scored || !imputed->changes(*predictor.scored->model)) continue;
    changed_models.push_back(at);
    models.push_back(predictor.scored->model);
  }
  std::vector<std::vector<Predictor>> tables(study.predictors.size());
  for (std::size_t table = 0; table < imputed->imputations(); ++table) {
    const auto completed = imputed->completed(table, delta);
    auto scored = cohort::score(completed, models, [](double /*done*/) {});
    for (auto next = scored.begin(); const auto at : changed_models) {
      // Whether it was fitted to these rows is known already, and is not looked for again.
      auto choice = study.predictors[at].choice;
      choice.apparent = true;
      tables[at].push_back(
          cohort::model_predictor(completed, std::move(choice), std::move(*next++)));
    }
    for (const auto at : changed_columns) {
      const auto& recorded = study.predictors[at];
      tables[at].push_back(cohort::column_predictor(
          completed, recorded.choice, imputed->numbers(numbers_of(recorded), table, delta)));
    }
    progress(double(table + 1) / double(imputed->imputations()));
  }
  auto made = as_recorded(study);
  for (std::size_t at = 0; at < tables.size(); ++at) {
    if (tables[at].empty()) continue;
    made.predictors[at] = across_tables(study, study.predictors[at], std::move(tables[at]));
    made.imputed = imputed;
  }
  return made;
}

Evaluation evaluate(const PreparedValidation& study, std::vector<double> draws,
                    const cohort::Progress& progress) {
  if (study.plan.imputations == 0) return as_recorded(study);
  auto problem = imputation_problem(study);
  const imputation::Imputer imputer(problem.problem);
  if (imputer.chain().gap_count() == 0) return as_recorded(study);
  for (auto at = draws.size() / imputer.chain().gap_count(); at < study.plan.imputations; ++at) {
    const auto drawn = imputer.draw(at);
    draws.insert(draws.end(), drawn.begin(), drawn.end());
    progress(0.5 * double(at + 1) / study.plan.imputations);
  }
  return with_imputations(study,
                          std::make_shared<const imputation::ImputedCohort>(
                              study.cohort, std::move(problem), imputer, std::move(draws)),
                          [&](double done) { progress(0.5 + done / 2); });
}

}  // namespace gynrisk::validation
