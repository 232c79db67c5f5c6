#include "api/workbench/known_answers.hpp"

#include <cmath>
#include <vector>

#include "error.hpp"
#include "findings/examination.hpp"
#include "scoring/scores.hpp"
#include "stats/calibration/calibration.hpp"
#include "stats/discrimination/delong.hpp"
#include "stats/distributions.hpp"
#include "text/strings.hpp"

namespace gynrisk::workbench {
namespace {

void expect(std::string_view what, double actual, double expected) {
  if (std::abs(actual - expected) <= 1e-6) return;
  throw Error("known_answer_failed",
              text::concat({"This device gets a known answer wrong (", what,
                            "), so the workbench will not run on it. Try a newer browser."}));
}

/// Checks that scoring a block of rows agrees with scoring them singly. Worked examples have one
/// row, so they never exercise the SIMD code.
void check_block(const scoring::Model& model) {
  const auto& catalogue = *model.catalogue;
  std::vector<double> values(expression::block_rows);
  for (std::size_t row = 0; row < values.size(); ++row) values[row] = 20 + double(row) / 2;
  const auto risks = [&](std::size_t first, std::size_t rows, auto visit) {
    std::vector<expression::Column> columns(catalogue.size());
    for (const auto* const id : {"age", "ca125", "he4"})
      columns[*catalogue.find(id)] = {&values[first], 1};
    const findings::Resolved resolved(catalogue, columns, rows);
    const scoring::Scores scores(model, resolved);
    visit([&](std::size_t row) {
      return scores.value(model.risk, row).value_or(expression::missing);
    });
  };
  risks(0, values.size(), [&](auto in_block) {
    for (const std::size_t row : {0, 1, 62, 127})
      risks(row, 1, [&](auto alone) { expect("a block of rows", in_block(row), alone(0)); });
  });
}

}  // namespace

text::Json check_known_answers(calculator::Engine& engine) {
  for (const auto* const id : {"iota-lr2", "he4-score"}) engine.model(id);
  check_block(engine.model("cph-i"));

  const std::vector risks{.1, .1, .1, .1, .2, .2, .2, .2, .5, .5, .5, .5};
  const std::vector<std::uint8_t> outcomes{1, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 0};
  const auto line = stats::calibration_line(stats::log_odds_of(risks, outcomes));
  expect("a logistic fit", line ? line->slope.value : 0, 0.976083);
  expect("an AUC", stats::delong_auc(stats::Roc(risks, outcomes)).value, 26.0 / 36);
  expect("the normal distribution", stats::normal_quantile(0.975), 1.959964);
  return true;
}

}  // namespace gynrisk::workbench
