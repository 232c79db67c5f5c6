#include "studies/regression/fit.hpp"

#include <algorithm>
#include <cmath>

#include "error.hpp"
#include "stats/regression/correlations.hpp"
#include "stats/regression/firth.hpp"
#include "stats/regression/mrmr.hpp"
#include "stats/regression/ridge.hpp"
#include "text/strings.hpp"

namespace gynrisk::regression_study {
namespace {

using stats::Indices;
using stats::picked;
using stats::Rows;
using stats::Values;
using text::concat;

constexpr std::uint32_t penalty_folds = 10;
constexpr std::size_t few_events = 5;
constexpr std::size_t most_in_multinomial_firth = 300;
constexpr double least_agreement = 0.8;

Indices first_indices(std::size_t count) {
  Indices all(count);
  for (std::size_t at = 0; at < count; ++at) all[at] = at;
  return all;
}

Indices with_role(const Sample& sample, Role role) {
  auto all = first_indices(sample.variables.size());
  std::erase_if(all, [&](auto at) { return sample.variables[at].role != role; });
  return all;
}

std::vector<std::vector<double>> training_columns(const Design& design, const Rows& training) {
  std::vector<std::vector<double>> held;
  held.reserve(design.columns.size());
  for (const auto& column : design.columns) held.push_back(picked(column.values, training));
  return held;
}

/// With under ten patients of an outcome, there is a fold for each.
void fit_by_ridge(const Sample& sample, const Rows& training, stats::Random& random, Fitted& made) {
  const auto outcomes = picked(sample.outcomes, training);
  const auto patients = picked(sample.rows, training);
  const stats::Strata strata{.outcomes = outcomes, .patients = patients};
  const auto folds = stats::stratified_folds(
      strata, std::clamp(stats::most_folds(strata), 3U, penalty_folds), random);
  const auto held = training_columns(made.design, training);
  const std::vector<Values> columns(held.begin(), held.end());
  made.ridge_penalty = stats::cross_validate_ridge(outcomes, columns, folds).lambda;
  made.equations = {{stats::fit_ridge(outcomes, columns, *made.ridge_penalty)}};
  made.log_odds = stats::linear_predictor(made.equations[0].coefficients, made.design.values(),
                                          sample.outcomes.size());
}

Penalised penalise(const Sample& sample, const DevelopmentOptions& plan, const Design& design,
                   const Rows& training, stats::Random& random) {
  const auto outcomes = picked(sample.outcomes, training);
  const auto folds =
      stats::stratified_folds({.outcomes = outcomes, .patients = training}, penalty_folds, random);
  const auto held = training_columns(design, training);
  const std::vector<Values> columns(held.begin(), held.end());

  Penalised made{.offered = plan.mrmr > 0 ? stats::mrmr(outcomes, columns, plan.mrmr)
                                          : first_indices(columns.size())};
  made.lasso = stats::cross_validate_lasso({outcomes, picked(columns, made.offered)}, folds);
  made.chosen = plan.one_standard_error ? made.lasso.one_standard_error : made.lasso.minimum;
  const auto& step = made.lasso.path[made.chosen];
  made.columns = picked(made.offered, step.selected());
  made.coefficients = {step.coefficients[0]};
  for (const auto at : step.selected()) made.coefficients.push_back(step.coefficients[at + 1]);
  return made;
}

/// Whether the two readers agree on a feature, in the training rows that both of them segmented.
bool is_reproducible(const Variable& feature, Rows training) {
  std::erase_if(training, [&](auto row) { return std::isnan(feature.second_reader[row]); });
  if (training.size() < 3)
    throw Error("too_few_events", "The second reader has under 3 training patients.");
  const auto first = picked(feature.values, training);
  const auto second = picked(feature.second_reader, training);
  return !stats::reproducible_features(std::array{Values(first)}, std::array{Values(second)},
                                       least_agreement)
              .empty();
}

std::string z_score_formula(const std::string& id, const stats::Scaling& scaling) {
  std::string treated = id;
  if (scaling.fences && scaling.outliers != stats::Outliers::keep) {
    const auto low = exactly(scaling.fences->low);
    const auto high = exactly(scaling.fences->high);
    treated = scaling.outliers == stats::Outliers::clip
                  ? concat({"min(max(", id, ", ", low, "), ", high, ")"})
                  : concat({"if(", id, " < ", low, " or ", id, " > ", high, ", ",
                            exactly(scaling.median), ", ", id, ")"});
  }
  return concat(
      {"(", treated, " - ", exactly(scaling.mean), ") / ", exactly(scaling.standard_deviation)});
}

Signature learn_signature(const Sample& sample, const DevelopmentOptions& plan,
                          const Rows& training, stats::Random& random) {
  Signature made;
  for (const auto at : with_role(sample, Role::feature)) {
    const auto& one = sample.variables[at];
    if (!one.second_reader.empty() && !is_reproducible(one, training)) continue;
    const auto scaling = stats::learn_scaling(picked(one.values, training), plan.outliers);
    if (scaling.standard_deviation == 0) continue;
    made.scalings.push_back(scaling);
    made.features.add(
        one.header, {{one.header, z_score_formula(one.id, scaling), scaling.z_scores(one.values)}},
        {at}, {});
  }
  if (made.scalings.empty())
    throw Error("not_converged", "No feature both varies and is agreed on by the readers.");
  made.fit = penalise(sample, plan, made.features, training, random);
  return made;
}

void select_terms(const DevelopmentOptions& plan, const stats::Fitter& fitter, Fitted& made) {
  const auto& terms = made.design.terms;
  if (plan.screen) made.terms = made.screened = stats::screen(fitter, terms, *plan.screen);
  if (!plan.stepwise) return;
  auto selection = stats::stepwise(fitter, terms, made.terms, *plan.stepwise);
  made.terms = std::move(selection.terms);
  made.steps = std::move(selection.steps);
}

void reduce_terms(const DevelopmentOptions& plan, const Variant& variant,
                  const stats::Fitter& fitter, Fitted& made) {
  const auto& terms = made.design.terms;
  if (variant.most_terms == 0 || made.terms.size() <= variant.most_terms) return;
  // Backward elimination has no order of entry, so the selected terms enter afresh.
  if (plan.stepwise->direction == stats::StepwiseRule::Direction::backward) {
    made.terms =
        stats::stepwise(fitter, terms, made.terms,
                        {.direction = stats::StepwiseRule::Direction::forward, .p_to_enter = 1})
            .terms;
  }
  const std::size_t forced = std::ranges::count_if(terms, &stats::Term::forced);
  made.terms.resize(std::min(made.terms.size(), std::max(forced, variant.most_terms)));
  made.terms = stats::with_needs(terms, made.terms);
}

[[noreturn]] void refuse_fit(const Fitted& made, std::size_t equations, std::size_t rows) {
  if (made.diagnosis.status == stats::FitStatus::one_outcome)
    throw Error("one_outcome", "An outcome has no training patient.");
  throw Error(
      "not_converged",
      concat(
          {made.firth() ? "The predictors separate the outcomes, and even Firth's fit" : "The fit",
           " did not converge, with ", cohort::whole(made.columns.size() * equations),
           " parameters for ", cohort::whole(rows), " complete rows. Choose fewer predictors, or ",
           equations > 1 ? "merge rare outcomes." : "the LASSO."}));
}

void fit_binary(stats::LogisticProblem problem, Fitted& made) {
  auto found = stats::fit_logistic(problem);
  made.diagnosis = static_cast<const stats::FitDiagnosis&>(found);
  problem.start = {};
  if (made.firth()) found = stats::fit_firth(problem);
  if (!found.model) refuse_fit(made, 1, problem.outcomes.size());
  made.log_odds = stats::linear_predictor(found.model->coefficients, problem.predictors,
                                          problem.outcomes.size());
  made.covariance = found.model->covariance;
  made.equations = {std::move(*found.model)};
}

void fit_classes(const Sample& sample, stats::Columns columns, Values weights, double last_step,
                 Fitted& made) {
  const stats::MultinomialProblem problem{sample.classes, sample.class_names.size(), columns,
                                          weights, last_step};
  auto found = stats::fit_multinomial(problem);
  made.diagnosis = static_cast<const stats::FitDiagnosis&>(found);
  if (const auto parameters = columns.size() * (problem.categories - 1);
      made.firth() && parameters > most_in_multinomial_firth) {
    throw Error(
        "too_few_events",
        concat({"The predictors separate the outcomes. Firth's multinomial fit takes ",
                cohort::whole(most_in_multinomial_firth), " parameters at most, and this has ",
                cohort::whole(parameters), " for ", cohort::whole(sample.classes.size()),
                " complete rows. Choose fewer predictors, or merge rare outcomes."}));
  }
  if (made.firth()) found = stats::fit_multinomial_firth(problem);
  if (!found.model) refuse_fit(made, problem.categories - 1, sample.classes.size());
  made.equations = found.model->equations;
  made.covariance = std::move(found.model->covariance);
  std::vector<double> values(columns.size());
  for (std::size_t row = 0; row < sample.classes.size(); ++row) {
    std::ranges::transform(columns, values.begin(), [&](Values column) { return column[row]; });
    const auto shares = found.model->probabilities(values);
    std::array sums{1e-300, 1e-300};
    for (std::size_t at = 0; at < shares.size(); ++at)
      sums[at < sample.non_event_classes ? 0 : 1] += shares[at];
    made.log_odds.push_back(std::log(sums[1] / sums[0]));
  }
}

}  // namespace

bool is_wide(const Sample& sample, const DevelopmentOptions& plan) {
  return plan.penalised() || sample.rarer() < few_events * sample.parameters();
}

std::vector<Variant> variants_of(const Sample& sample, const DevelopmentOptions& plan) {
  const auto predictors = with_role(sample, Role::predictor);
  if (plan.method == Method::recommended) {
    const auto usual = is_wide(sample, plan) ? Shrinkage::ridge : Shrinkage::uniform;
    return {{.name = "full",
             .variables = predictors,
             .shrinkage = plan.shrinkage == Shrinkage::automatic ? usual : plan.shrinkage}};
  }
  if (plan.method == Method::li) {
    if (predictors.empty()) return {{"radiomic", {}, true}};
    return {{"combined", predictors, true}, {"radiomic", {}, true}, {"clinical", predictors}};
  }
  std::vector<Variant> all;
  for (const auto marker : with_role(sample, Role::marker)) {
    all.push_back({"with " + sample.variables[marker].header, predictors});
    all.back().variables.push_back(marker);
  }
  if (all.empty()) all.push_back({"full", predictors});
  if (plan.reduced > 0 && plan.stepwise && predictors.size() > plan.reduced)
    all.push_back({"reduced", all[0].variables, false, plan.reduced});
  return all;
}

stats::Fitter fitter_for(const Sample& sample, stats::Columns columns, Values weights) {
  if (sample.classes.empty())
    return stats::fitter_of(stats::LogisticProblem{
        .outcomes = sample.outcomes, .predictors = columns, .weights = weights});
  return stats::fitter_of(
      stats::MultinomialProblem{sample.classes, sample.class_names.size(), columns, weights});
}

Fitted fit(const Sample& sample, const DevelopmentOptions& plan, const Variant& variant,
           const Rows& training, stats::Random& random, HeadStart start) {
  const auto rows = sample.outcomes.size();
  Fitted made{.design = design_of(sample, variant.variables, training)};
  if (variant.radscore) {
    const auto& [features, scalings, found] = made.signature.emplace(
        start.lead != nullptr ? *start.lead->signature
                              : learn_signature(sample, plan, training, random));
    made.design.add("Radscore",
                    {{"Radscore", "radscore",
                      stats::linear_predictor(found.coefficients,
                                              picked(features.values(), found.columns), rows)}},
                    {}, {.forced = true});
  }
  const auto columns = made.design.values();
  if (plan.method == Method::lasso) {
    const auto& found =
        made.penalised.emplace(penalise(sample, plan, made.design, training, random));
    made.columns = found.columns;
    for (std::size_t at = 0; at < made.design.terms.size(); ++at) {
      const auto& own = made.design.terms[at].columns;
      if (std::ranges::find_first_of(own, made.columns) != own.end()) made.terms.push_back(at);
    }
    made.equations = {{found.coefficients}};
    made.log_odds =
        stats::linear_predictor(found.coefficients, picked(columns, made.columns), rows);
    return made;
  }
  const auto weights = stats::weights_of(training, rows);
  made.terms = first_indices(made.design.terms.size());
  if (plan.screen || plan.stepwise) {
    const auto fitter = fitter_for(sample, columns, weights);
    if (variant.most_terms > 0 && start.lead != nullptr) {
      made.screened = start.lead->screened;
      made.steps = start.lead->steps;
      made.terms = start.lead->terms;
    } else {
      select_terms(plan, fitter, made);
    }
    reduce_terms(plan, variant, fitter, made);
  }
  made.columns = stats::columns_of(made.design.terms, made.terms);
  const auto chosen = picked(columns, made.columns);
  if (start.coefficients.size() != chosen.size() + 1) start.coefficients = {};
  if (variant.shrinkage == Shrinkage::ridge)
    fit_by_ridge(sample, training, random, made);
  else if (sample.classes.empty())
    fit_binary({.outcomes = sample.outcomes,
                .predictors = chosen,
                .weights = weights,
                .start = start.coefficients,
                .last_step = start.last_step},
               made);
  else
    fit_classes(sample, chosen, weights, start.last_step, made);
  return made;
}

}  // namespace gynrisk::regression_study
