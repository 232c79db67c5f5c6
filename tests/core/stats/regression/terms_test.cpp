#include "stats/fitting/spline.hpp"
#include "stats/regression/stepwise.hpp"

#include <cmath>

#include "stats/regression/splits.hpp"
#include "stats/regression/table.hpp"

namespace gynrisk::stats {

TEST_CASE("coefficients, odds ratios and tests of terms match glm") {
  const Table clinic("clinic");
  const auto model = fit_logistic(clinic.problem()).model.value();
  auto actual = model.coefficients;
  append_errors(actual, model);
  clinic.check("logistic", actual);
  clinic.check("odds_ratio", numbers(transformed(model.coefficient(1),
                                                 [](double b) { return std::exp(10 * b); })));

  const auto fitter = fitter_of(clinic.problem());
  Numbers adjusted;
  Numbers univariable;
  const auto terms = clinic_terms();
  const Indices all{0, 1, 2, 3, 4};
  for (const auto term : all)
    append(adjusted,
           likelihood_ratio_test(fitter(columns_of(terms, without_term(terms, all, term))),
                                 fitter(columns_of(terms, all))));
  for (const auto& test : univariable_tests(fitter, clinic_terms())) append(univariable, test);
  clinic.check("adjusted", adjusted);
  clinic.check("univariable", univariable);
  CHECK(screen(fitter, clinic_terms(), 0.05) == Indices{0, 1, 2, 3});
}

TEST_CASE("a fitter finds each model's own maximum, wherever it starts from") {
  for (const auto* const name : {"clinic", "separated"}) {
    const Table table(name);
    const Numbers constant(table.outcomes.size(), 3);
    const std::vector<Values> columns{table.columns[0], table.columns[1], constant,
                                      table.columns[2]};
    Random random(1);
    const auto rows = std::uint32_t(constant.size());
    const auto weights = weights_of(bootstrap_sample(rows, random), rows);
    const auto fitter = fitter_of(LogisticProblem{table.outcomes, columns, {}, weights});
    for (unsigned turn = 0; turn < 16; ++turn) {
      Indices chosen;
      for (std::size_t at = 0; at < 4; ++at) {
        if ((7 * turn >> at & 1) != 0) chosen.push_back(at);
      }
      const auto cold =
          *fit_logistic({table.outcomes, picked(columns, chosen), {}, weights}).goodness;
      check_near({fitter(chosen).log_likelihood}, {cold.log_likelihood}, 1e-8);
      CHECK(fitter(chosen).parameters == cold.parameters);
    }
  }
}

TEST_CASE("a spline and its test of linearity match Hmisc") {
  const Table clinic("clinic");
  const auto knots = spline_knots(clinic.columns[0], 4);
  clinic.check("knots", knots);
  const auto basis = spline_basis(clinic.columns[0], knots);
  Numbers cells;
  for (const auto& column : basis) cells.insert(cells.end(), column.begin(), column.end());
  clinic.check("spline", cells);
  const std::vector<Values> columns(basis.begin(), basis.end());
  const auto fitter = fitter_of(LogisticProblem{clinic.outcomes, columns});
  clinic.check("linearity", numbers(likelihood_ratio_test(fitter({0}), fitter({0, 1, 2}))));
  CHECK(spline_knots(Numbers{0, 0, 0, 0, 1, 1, 1, 1}, 4) == Numbers{0, 1});
}

TEST_CASE("selection by AIC matches step") {
  using enum StepwiseRule::Direction;
  const Table clinic("clinic");
  for (const auto& [key, direction] :
       {std::pair("forward", forward), {"backward", backward}, {"both", both}}) {
    const auto found = stepwise(fitter_of(clinic.problem()), clinic_terms(), {0, 1, 2, 3, 4},
                                {direction, StepwiseRule::Criterion::aic});
    Numbers actual(found.terms.begin(), found.terms.end());
    actual.push_back(found.steps.back().aic);
    clinic.check(key, actual);
  }
}

TEST_CASE("two-way selection drops a term that later ones explain, and heeds needs and force") {
  // Column 0 is the best alone, and adds nothing to 1 and 2 together.
  const Fitter fitter = [](const Indices& columns) {
    const Numbers gain{0, 10, 8, 14, 7, 13, 20, 20.1};
    std::size_t held = 0;
    for (const auto column : columns) held += 1U << column;
    return Goodness{gain[held] - 100, columns.size() + 1};
  };
  std::vector<Term> terms{{{0}}, {{1}}, {{2}}};
  CHECK(stepwise(fitter, terms, {0, 1, 2}).terms == Indices{1, 2});
  CHECK(stepwise(fitter, terms, {0, 1, 2}, {StepwiseRule::Direction::forward}).terms ==
        Indices{0, 1, 2});
  terms[2].needs = {0};
  CHECK(stepwise(fitter, terms, {1, 2}).terms == Indices{0, 1, 2});
  terms[1].forced = true;
  CHECK(stepwise(fitter, terms, {}).terms == Indices{1});
}

TEST_CASE("selection keeps a separating term, and drops a copy") {
  const Table table("separated");
  const std::vector<Values> columns{table.columns[0], table.columns[0]};
  const std::vector<Term> terms{{{0}}, {{1}}};
  const auto fitter = fitter_of(LogisticProblem{table.outcomes, columns});
  CHECK(stepwise(fitter, terms, {0, 1}).terms == Indices{0});
  CHECK(stepwise(fitter, terms, {0, 1}, {StepwiseRule::Direction::backward}).terms == Indices{0});
}

}  // namespace gynrisk::stats
