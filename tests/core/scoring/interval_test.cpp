#include "scoring/interval.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "api/calculator/engine.hpp"
#include "scoring/result.hpp"
#include "scoring/wording.hpp"
#include "text/strings.hpp"

namespace gynrisk::scoring {
namespace {

/// The log odds are −4 + x. Their variance is 0.25 − 0.1x + 0.04x².
const Model& uncertain_model(calculator::Engine& engine, std::string_view risk) {
  return engine.add_model(text::concat({R"({
    "format": 2, "id": "m", "version": "1", "name": "M", "summary": "S", "evidence": "local",
    "event": "it", "citation": "C", "checked": "No", "population": {"description": "P"},
    "findings": [{"id": "x"}],
    "steps": [{"name": "p", "linear": {"link": "logit", "intercept": -4,
      "terms": [{"id": "x", "coefficient": 1}], "covariance": [[0.25], [-0.05, 0.04]]}}],
    "bands": [{"id": "low", "label": "Low", "level": "low"},
              {"id": "high", "label": "High", "level": "high", "from": 0.1}],
    "result": {"risk": ")",
                                        risk, "\"}}"}));
}

Result result_at(const Model& model, double x) {
  const std::vector<findings::Entry> entries{{"x", x}};
  return calculate(model, findings::Examination(*model.catalogue, entries), Ranges::all);
}

double logit_of(double risk) { return std::log(risk / (1 - risk)); }

TEST_CASE("An interval is the log odds and 1.96 of their standard errors either way") {
  calculator::Engine engine;
  const auto interval = *result_at(uncertain_model(engine, "p"), 2.5).interval;
  CHECK(std::abs(logit_of(interval.low) - (-1.5 - 0.979982)) < 1e-6);
  CHECK(std::abs(logit_of(interval.high) - (-1.5 + 0.979982)) < 1e-6);
  const auto opposite = *result_at(uncertain_model(engine, "1 - p"), 2.5).interval;
  CHECK(std::abs(opposite.low - (1 - interval.high)) < 1e-12);
}

TEST_CASE("A risk that is changed after its fit has no interval") {
  calculator::Engine engine;
  for (const auto* const risk : {"p / 2", "logistic(0.3 + logit(p))", "p + 0.01"})
    CHECK_FALSE(result_at(uncertain_model(engine, risk), 1).interval);
}

TEST_CASE("Only a reassuring band that the interval leaves is uncertain") {
  calculator::Engine engine;
  const auto& model = uncertain_model(engine, "p");
  CHECK(verdict_text(result_at(model, 0)) == "Low");
  CHECK(verdict_text(result_at(model, 1.5)) == "Low, but uncertain");
  CHECK(result_at(model, 1.5).level() == Level::none);
  CHECK(verdict_text(result_at(model, 2)) == "High");
}

TEST_CASE("An interval spans a threshold that its upper end has reached, and its lower end not") {
  CHECK(RiskInterval{0.05, 0.1}.spans(0.1));
  CHECK_FALSE(RiskInterval{0.1, 0.2}.spans(0.1));
  CHECK_FALSE(RiskInterval{0.05, 0.0999}.spans(0.1));
}

TEST_CASE("A fitted threshold is rounded, unless the risk is close to it") {
  calculator::Engine engine;
  const auto& model = uncertain_model(engine, "p");
  CHECK(threshold_text(model, 0.462754229783, 0.2) == "46.3%");
  CHECK(threshold_text(model, 0.462754229783, 0.4627) == "46.2754%");
  CHECK(threshold_text(model, 0.1225, 0.2) == "12.25%");
}

}  // namespace
}  // namespace gynrisk::scoring
