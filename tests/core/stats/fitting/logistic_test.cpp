#include "stats/fitting/logistic.hpp"

#include <algorithm>
#include <cmath>

#include "stats/distributions.hpp"
#include "stats/random.hpp"
#include "stats/reference.hpp"

namespace gynrisk::stats {

namespace {

using Indices = std::vector<std::size_t>;

LogisticFit fit(const Events& outcomes, const std::vector<Values>& predictors) {
  return fit_logistic({.outcomes = outcomes, .predictors = predictors});
}

}  // namespace

TEST_CASE("a fit with weights and an offset matches glm, from any start") {
  for (const auto& cohort : cohorts()) {
    Numbers offset;
    Numbers weights;
    for (const double risk : cohort.first) {
      offset.push_back(logit(risk) / 2);
      weights.push_back(double(offset.size() % 4));
    }
    const std::vector<Values> predictors{cohort.first, cohort.second};
    for (const auto& start : {Numbers{}, Numbers{-1, 2, -1}, Numbers{900, -50, 1e6}}) {
      const auto result = fit_logistic({cohort.outcomes, predictors, offset, weights, start});
      REQUIRE(result.status == FitStatus::converged);
      auto actual = result.model->coefficients;
      for (const double entry : result.model->covariance) actual.push_back(entry);
      actual.push_back(result.model->log_likelihood);
      cohort.check("logistic", actual);
    }
  }
}

TEST_CASE("the odds ratios of Li 2021") {
  const auto odds_ratio = [](const Cohort& cohort) {
    const auto slope = fit(cohort.outcomes, {cohort.first}).model.value().coefficient(1);
    return numbers(transformed(slope, [](double b) { return std::exp(b); }));
  };
  check_near(odds_ratio(by_level({4, 11, 16, 13}, {1, 2, 16, 32})), {2.7978, 1.5771, 4.9633}, 5e-4);
  check_near(odds_ratio(by_level({21, 20, 2, 1}, {5, 13, 11, 22})), {4.6697, 2.5080, 8.6948}, 5e-4);
  check_near(odds_ratio(by_level({30, 11, 1, 2}, {8, 12, 12, 19})), {3.9701, 2.2725, 6.9358}, 5e-4);
  check_near(odds_ratio(by_level({38, 6, 0}, {26, 14, 11})), {4.9473, 2.030, 12.057}, 1e-3);
}

TEST_CASE("a constant predictor is named, and its coefficient is 0") {
  const auto result = fit({1, 1, 1, 0, 0}, {Numbers(5, 1)});
  CHECK(result.status == FitStatus::redundant_predictors);
  CHECK(result.constant == Indices{0});
  check_near(result.model->coefficients, {0.405465, 0}, 5e-7);
  CHECK(!result.model->coefficient(1).standard_error);
}

TEST_CASE("a collinear predictor is named, and changes nothing else") {
  const auto cohort = cohorts().front();
  Numbers copy;
  for (const double risk : cohort.first) copy.push_back(0.1 - 3 * risk);
  const auto result = fit(cohort.outcomes, {cohort.first, copy, cohort.second});
  CHECK(result.status == FitStatus::redundant_predictors);
  CHECK(result.collinear == Indices{1});
  const auto without = fit(cohort.outcomes, {cohort.first, cohort.second}).model.value();
  check_near(numbers(result.model->coefficient(3)), numbers(without.coefficient(2)));
}

TEST_CASE("a predictor's unit and origin do not change its test") {
  auto cohort = cohorts().front();
  const auto z = [&] { return z_test(fit(cohort.outcomes, {cohort.first}).model->coefficient(1)); };
  const auto before = numbers(z());
  for (double& value : cohort.first) value = (value + 1e4) * 1e-14;
  check_near(numbers(z()), before, 1e-8);
}

TEST_CASE("a finding seen only with the event is named as the cause of separation") {
  for (const auto& cohort : cohorts()) {
    Numbers finding(cohort.first.size());
    finding[std::ranges::find(cohort.outcomes, 1) - cohort.outcomes.begin()] = 1;
    const auto result = fit(cohort.outcomes, {cohort.first, finding});
    CHECK(result.status == FitStatus::separated);
    CHECK(result.separating == Indices{1});
    CHECK(!result.model);
  }
}

TEST_CASE("one predictor has a fit exactly when the outcomes overlap on it") {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    Cohort cohort{.outcomes = {0, 1}, .first = {0, 1}};
    for (int row = 0; row < 4; ++row) {
      cohort.outcomes.push_back(std::uint8_t(random.below(2)));
      cohort.first.push_back(std::pow(random.below(5), 1 + trial % 6));
    }
    const bool overlap =
        std::ranges::max(cohort.first_where(0)) > std::ranges::min(cohort.first_where(1));
    CAPTURE(cohort.first, trial);
    CHECK(fit(cohort.outcomes, {cohort.first}).status ==
          (overlap ? FitStatus::converged : FitStatus::separated));
  }
}

TEST_CASE("small fits with rare findings and wild values converge, or name a cause") {
  Random random(2);
  for (int trial = 0; trial < 60; ++trial) {
    Events outcomes{0, 1};
    std::vector<Numbers> columns(3, {0, 0});
    for (int row = 0; row < 8; ++row) {
      columns[0].push_back(random.below(4) == 0);
      columns[1].push_back(std::exp(12 * random.uniform()));
      columns[2].push_back(random.below(3));
      outcomes.push_back(random.uniform() < 0.2 + 0.4 * columns[2].back());
    }
    const auto result = fit(outcomes, {columns.begin(), columns.end()});
    CAPTURE(trial);
    CHECK(result.model.has_value() == result.separating.empty());
    CHECK(result.goodness);
  }
}

TEST_CASE("a finding whose effect is lost among risks of 0 and 1 is named") {
  const auto result =
      fit({0, 1, 0, 1, 0, 1}, {Numbers{0, 1, 2, 3, -500, 500}, Numbers{0, 0, 0, 0, 1, 1}});
  CHECK(result.status == FitStatus::separated);
  CHECK(result.separating == Indices{1});
}

TEST_CASE("a fit needs both outcomes among the rows that count, and valid columns") {
  const Events outcomes{0, 1};
  CHECK(fit_logistic({.outcomes = outcomes, .weights = Numbers{0, 2}}).status ==
        FitStatus::one_outcome);
  CHECK(fit({}, {}).status == FitStatus::one_outcome);
  CHECK(refusal([&] { fit(outcomes, {Numbers{1, NAN}}); }) == "invalid_argument");
  CHECK(refusal([&] { fit(outcomes, {Numbers{1}}); }) == "invalid_argument");
  CHECK(refusal([&] { fit_logistic({.outcomes = outcomes, .weights = Numbers{1, -1}}); }) ==
        "invalid_argument");
}

}  // namespace gynrisk::stats
