#include "studies/regression/account.hpp"

#include <algorithm>
#include <cmath>

#include "error.hpp"
#include "stats/fitting/spline.hpp"
#include "stats/imputation/pooled_wald.hpp"
#include "stats/regression/firth.hpp"
#include "stats/summary.hpp"
#include "stats/tests/chi_square.hpp"
#include "stats/tests/mann_whitney.hpp"
#include "studies/validation/figures.hpp"

namespace gynrisk::regression_study {
namespace {

using stats::Indices;
using stats::picked;
using text::Json;
using validation::json_of;

/// A spline's columns get no odds ratio: none can change while the others stay.
Json effect_json(const Regressor& column, const std::optional<stats::Estimate>& coefficient) {
  Json json;
  json.set("name", column.name)
      .set("discrete", Json::flag(column.discrete))
      .set("curved", Json::flag(column.curved))
      .set("coefficient", json_of(coefficient));
  if (!coefficient || column.curved) return json;
  return json.set("odds_ratio", json_of(stats::transformed(*coefficient, [](double b) {
                    return std::exp(std::min(b, 700.0));
                  })));
}

/// A profile costs the fourth power of the number of columns, and many have no clear limit.
constexpr std::size_t most_profiled = 25;
/// Each term's test is another fit, which in a multinomial model of more parameters takes too long.
constexpr std::size_t most_tested = 120;

/// Only a binary fit by Firth's method has a profile, for its intervals and tests.
bool is_profiled(const Sample& sample, const Fitted& fitted) {
  return fitted.firth() && sample.classes.empty() && !sample.gaps && !fitted.shrinkage_factor &&
         fitted.columns.size() <= most_profiled;
}

stats::LogisticProblem problem_at(const Sample& sample, stats::Columns chosen,
                                  const Fitted& fitted) {
  return {
      .outcomes = sample.outcomes, .predictors = chosen, .start = fitted.equations[0].coefficients};
}

Json names_at(const Fitted& fitted, const Indices& places) {
  return Json::list(places,
                    [&](auto at) { return fitted.design.columns[fitted.columns[at]].name; });
}

Json coefficients_json(const Design& design, const Indices& columns, stats::Values coefficients) {
  Json json;
  json.set("intercept", coefficients[0]);
  for (std::size_t at = 0; at < columns.size(); ++at) {
    const auto& name = design.columns[columns[at]].name;
    json.set(name == "intercept" ? "intercept (column)" : name, coefficients[at + 1]);
  }
  return json;
}

Json lasso_json(const Design& design, const Penalised& found) {
  const auto& lasso = found.lasso;
  Json path;
  for (std::size_t at = 0; at < lasso.deviance.size(); ++at) {
    path.push(Json()
                  .set("lambda", lasso.path[at].lambda)
                  .set("selected", lasso.path[at].selected().size())
                  .set("deviance", lasso.deviance[at])
                  .set("standard_error", lasso.standard_error[at]));
  }
  Json traces;
  for (std::size_t at = 0; at < found.offered.size(); ++at) {
    if (std::ranges::all_of(lasso.path, [&](auto& step) { return step.coefficients[at + 1] == 0; }))
      continue;
    const auto& column = design.columns[found.offered[at]];
    const double spread =
        stats::moments(column.values).value_or(stats::Moments{}).standard_deviation.value_or(0);
    traces.push(
        Json().set("name", column.name).set("per_sd", Json::list(lasso.path, [&](auto& step) {
                                              return step.coefficients[at + 1] * spread;
                                            })));
  }
  return Json()
      .set("candidates", design.columns.size())
      .set("offered", found.offered.size())
      .set("path", path)
      .set("traces", traces.or_else("[]"))
      .set("minimum", lasso.minimum)
      .set("one_se", lasso.one_standard_error)
      .set("chosen", found.chosen)
      .set("coefficients", coefficients_json(design, found.columns, found.coefficients));
}

/// The likelihood-ratio test of a spline's further terms, added to the final model.
Json linearity_of(const Sample& sample, const Fitted& fitted, const stats::Term& term) {
  const auto& x = fitted.design.columns[term.columns[0]];
  if (x.discrete || !term.needs.empty() || fitted.firth()) return {};
  auto columns = fitted.design.values();
  auto straight = fitted.columns;
  auto bent = fitted.columns;
  std::erase_if(straight, [&](auto at) {
    return at != term.columns[0] && std::ranges::contains(term.columns, at);
  });
  const auto basis = stats::spline_basis(x.values, stats::spline_knots(x.values, 4));
  for (std::size_t at = 1; term.columns.size() == 1 && at < basis.size(); ++at) {
    bent.push_back(columns.size());
    columns.emplace_back(basis[at]);
  }
  const auto fitter = fitter_for(sample, columns);
  try {
    return json_of(stats::likelihood_ratio_test(fitter(straight), fitter(bent)));
  } catch (const Error& error) {
    if (error.code() != "not_converged") throw;
    return {};
  }
}

Json tests_of(const Sample& sample, const DevelopmentOptions& plan, const Fitted& fitted) {
  const auto& design = fitted.design;
  const auto columns = design.values();
  const auto chosen = picked(columns, fitted.columns);
  const auto fitter = fitter_for(sample, columns);
  Json tests;
  for (const auto term : fitted.terms) {
    const auto without =
        stats::columns_of(design.terms, stats::without_term(design.terms, fitted.terms, term));
    std::optional<stats::Test> test;
    if (is_profiled(sample, fitted)) {
      Indices places;
      for (std::size_t at = 0; at < chosen.size(); ++at) {
        if (!std::ranges::contains(without, fitted.columns[at])) places.push_back(at);
      }
      test = stats::firth_test(problem_at(sample, chosen, fitted), places);
    } else {
      const auto full = fitter(fitted.columns);
      test = stats::likelihood_ratio_test(fitter(without), full);
    }
    tests.push(Json()
                   .set("term", design.names[term])
                   .set("test", json_of(test))
                   .set("linearity",
                        plan.evaluate ? linearity_of(sample, fitted, design.terms[term]) : Json()));
  }
  return tests;
}

/// With imputation: Wald's test of each term with those that need it, and of a spline's curve.
Json pooled_tests_of(const Fitted& fitted) {
  const auto& design = fitted.design;
  const auto test_of = [&](Indices columns) {
    for (auto& column : columns) ++column;
    return json_of(stats::pooled_wald(fitted.tables, columns));
  };
  Json tests;
  for (const auto term : fitted.terms) {
    const auto without =
        stats::columns_of(design.terms, stats::without_term(design.terms, fitted.terms, term));
    auto tested = fitted.columns;
    std::erase_if(tested, [&](auto column) { return std::ranges::contains(without, column); });
    const auto& [own, needs, forced] = design.terms[term];
    const bool is_spline = design.columns[own[0]].curved && needs.empty();
    tests.push(Json()
                   .set("term", design.names[term])
                   .set("test", test_of(tested))
                   .set("linearity", is_spline ? test_of({own.begin() + 1, own.end()}) : Json()));
  }
  return tests;
}

Json effects_of(const Sample& sample, const Fitted& fitted) {
  const auto chosen = picked(fitted.design.values(), fitted.columns);
  Json effects;
  for (std::size_t outcome = 0; outcome < fitted.equations.size(); ++outcome) {
    const auto& equation = fitted.equations[outcome];
    const auto of = sample.classes.empty() ? "" : sample.class_names[outcome + 1];
    const auto wald = [&](std::size_t at) {
      if (fitted.penalised) return stats::Estimate{equation.coefficients[at]};
      auto found = equation.coefficient(at);
      // Wald's interval is far off for a predictor that separates.
      if (at > 0 && std::ranges::contains(fitted.diagnosis.separating, at - 1))
        found.interval.reset();
      return found;
    };
    effects.push(
        Json().set("name", "intercept").set("coefficient", json_of(wald(0))).set("outcome", of));
    for (std::size_t at = 0; at < chosen.size(); ++at) {
      effects.push(
          effect_json(fitted.design.columns[fitted.columns[at]],
                      is_profiled(sample, fitted)
                          ? stats::firth_coefficient(problem_at(sample, chosen, fitted), at)
                          : wald(at + 1))
              .set("outcome", of));
    }
  }
  return effects;
}

}  // namespace

void add_account(const Sample& sample, const DevelopmentOptions& plan, const Fitted& fitted,
                 Json& json) {
  const auto& design = fitted.design;
  Json coefficients;
  for (std::size_t at = 0; at < fitted.equations.size(); ++at) {
    auto equation = coefficients_json(design, fitted.columns, fitted.equations[at].coefficients);
    if (sample.classes.empty())
      coefficients = std::move(equation);
    else
      coefficients.set(sample.class_names[at + 1], equation);
  }
  const auto& diagnosis = fitted.diagnosis;
  const auto parameters =
      (fitted.columns.size() - diagnosis.constant.size() - diagnosis.collinear.size()) *
      fitted.equations.size();
  const auto step_json = [&](const stats::SelectionStep& step) {
    return Json()
        .set("term", design.names[step.term])
        .set("entered", step.entered)
        .set("test", json_of(step.test))
        .set("aic", step.aic);
  };
  json.set("coefficients", coefficients)
      .set("status", std::array{"converged", "redundant_predictors", "separated"}.at(
                         std::size_t(diagnosis.status)))
      .set("constant", names_at(fitted, diagnosis.constant))
      .set("collinear", names_at(fitted, diagnosis.collinear))
      .set("separating", names_at(fitted, diagnosis.separating))
      .set("profiled", Json::flag(is_profiled(sample, fitted)))
      .set("terms", Json(picked(design.names, fitted.terms)).or_else("[]"))
      .set("effects", effects_of(sample, fitted))
      .set("parameters", parameters)
      .set("events_per_parameter",
           parameters > 0 ? Json(double(sample.rarer()) / double(parameters)) : Json())
      .set("screened",
           plan.screen ? Json(picked(design.names, fitted.screened)).or_else("[]") : Json())
      .set("steps", Json::list(fitted.steps, step_json));
  if (fitted.signature)
    json.set("lasso", lasso_json(fitted.signature->features, fitted.signature->fit));
  if (fitted.penalised) json.set("lasso", lasso_json(design, *fitted.penalised));
  if (fitted.penalised || fitted.ridge_penalty) return;
  if (diagnosis.goodness && !fitted.firth()) json.set("aic", diagnosis.goodness->aic());
  if (fitted.equations.size() > 1 && parameters > most_tested) return;
  json.set("tests", sample.gaps ? pooled_tests_of(fitted) : tests_of(sample, plan, fitted));
}

Json univariable(const Sample& sample, const Fitted& fitted) {
  const auto& design = fitted.design;
  const auto columns = design.values();
  const auto tests = stats::univariable_tests(fitter_for(sample, columns), design.terms);
  Json list;
  for (std::size_t term = 0; term < design.terms.size(); ++term) {
    const auto places = stats::columns_of(design.terms, stats::with_needs(design.terms, {term}));
    const auto own = picked(columns, places);
    const stats::LogisticProblem problem{sample.outcomes, own};
    const auto found = stats::fit_logistic(problem);
    const bool separated = found.status == stats::FitStatus::separated;
    Json effects;
    for (auto at = places.size() - design.terms[term].columns.size(); at < places.size(); ++at) {
      effects.push(effect_json(design.columns[places[at]],
                               separated ? stats::firth_coefficient(problem, at)
                                         : found.model.transform([&](auto& model) {
                                             return model.coefficient(at + 1);
                                           })));
    }
    list.push(Json()
                  .set("term", design.names[term])
                  .set("test", json_of(tests[term]))
                  .set("separated", Json::flag(separated))
                  .set("effects", effects));
  }
  return list;
}

Json in_two_groups(const Variable& variable, const stats::Rows& first, const stats::Rows& second) {
  const std::array groups{picked(variable.values, first), picked(variable.values, second)};
  Json json;
  json.set("name", variable.header);
  if (variable.kind == Kind::number) {
    const auto quartiles = [](const auto& values) {
      const auto found = stats::summary(values).value_or(stats::Summary{});
      return std::vector{found.lower_quartile, found.median, found.upper_quartile};
    };
    return json.set("quartiles", Json::list(groups, quartiles))
        .set("p",
             stats::mann_whitney(groups[0], groups[1]).transform([](auto test) { return test.p; }));
  }
  const auto levels =
      variable.kind == Kind::boolean ? std::vector<std::string>{"no", "yes"} : variable.levels;
  stats::ContingencyTable counts(2, std::vector<std::uint32_t>(levels.size()));
  for (std::size_t group = 0; group < 2; ++group) {
    for (const double value : groups[group]) ++counts[group][std::size_t(value)];
  }
  return json.set("levels", levels)
      .set("counts", counts)
      .set("p", stats::chi_square(counts).transform([](auto test) { return test.pearson.p; }));
}

}  // namespace gynrisk::regression_study
