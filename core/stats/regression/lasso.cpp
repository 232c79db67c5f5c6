#include "stats/regression/lasso.hpp"

#include <algorithm>
#include <cmath>

#include "stats/regression/penalised_fold.hpp"

namespace gynrisk::stats {
namespace {

constexpr int default_steps = 100;
constexpr double path_tolerance = 1e-11;

std::vector<double> default_lambdas(const LassoProblem& problem, double first) {
  if (first == 0) return {0};
  const double last = problem.outcomes.size() < problem.predictors.size() ? 1e-2 : 1e-4;
  std::vector<double> lambdas(default_steps);
  for (int k = 0; k < default_steps; ++k) {
    lambdas[k] = first * std::pow(last, k / (default_steps - 1.0));
  }
  return lambdas;
}

bool exhausted(const std::vector<LassoStep>& path) {
  if (path.size() < 5) return false;
  const double empty = path.front().deviance;
  const double now = path.back().deviance;
  return now < 1e-3 * empty || path[path.size() - 2].deviance - now < 1e-5 * empty;
}

}  // namespace

Indices LassoStep::selected() const {
  Indices found;
  for (std::size_t j = 1; j < coefficients.size(); ++j) {
    if (coefficients[j] != 0) found.push_back(j - 1);
  }
  return found;
}

std::vector<LassoStep> lasso_path(const LassoProblem& problem) {
  const auto rows = first_rows(problem.outcomes.size());
  require_outcomes(problem.outcomes, rows.size());
  for (const auto column : problem.predictors) require_column("a predictor", column, rows.size());
  std::vector lambdas(problem.lambdas.begin(), problem.lambdas.end());
  require_finite("a lambda", lambdas);
  for (std::size_t k = 0; k < lambdas.size(); ++k) {
    require(lambdas[k] > 0 && (k == 0 || lambdas[k] < lambdas[k - 1]), "a lambda", lambdas[k],
            "above 0 and under the one before");
  }
  PenalisedSolver solver(problem, rows, path_tolerance);
  if (lambdas.empty()) lambdas = default_lambdas(problem, solver.emptying_lambda());
  std::vector<LassoStep> path;
  for (const double lambda : lambdas) {
    path.push_back(solver.solve(lambda));
    if (problem.lambdas.empty() && exhausted(path)) break;
  }
  return path;
}

CrossValidatedLasso cross_validate_lasso(const LassoProblem& problem,
                                         std::span<const Split> folds) {
  require(folds.size() >= 2, "the number of folds", double(folds.size()), "at least 2");
  CrossValidatedLasso result{.path = lasso_path(problem)};
  std::vector<std::vector<double>> by_fold;
  double rows = 0;
  for (const auto& fold : folds) {
    PenalisedFold own(problem, fold, Penalty::lasso);
    auto& deviances = by_fold.emplace_back();
    for (const auto& step : result.path) deviances.push_back(own.deviance_at(step.lambda));
    rows += double(fold.test.size());
  }
  const auto mean_of = [&](auto value) {
    double sum = 0;
    for (std::size_t f = 0; f < folds.size(); ++f) sum += double(folds[f].test.size()) * value(f);
    return sum / rows;
  };
  for (std::size_t k = 0; k < result.path.size(); ++k) {
    const double mean = mean_of([&](auto f) { return by_fold[f][k]; });
    const double variance = mean_of([&](auto f) { return std::pow(by_fold[f][k] - mean, 2); });
    result.deviance.push_back(mean);
    result.standard_error.push_back(std::sqrt(variance / double(folds.size() - 1)));
  }
  result.minimum = std::ranges::min_element(result.deviance) - result.deviance.begin();
  const double limit = result.deviance[result.minimum] + result.standard_error[result.minimum];
  while (result.deviance[result.one_standard_error] > limit) ++result.one_standard_error;
  return result;
}

}  // namespace gynrisk::stats
