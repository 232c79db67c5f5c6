#include "studies/regression/forms.hpp"

#include <algorithm>
#include <cmath>

#include "stats/fitting/spline.hpp"
#include "stats/imputation/chained_equations.hpp"
#include "stats/summary.hpp"
#include "studies/regression/design.hpp"
#include "threshold.hpp"

namespace gynrisk::regression_study {
namespace {

constexpr std::size_t least_values = 10;
constexpr std::size_t least_events_per_parameter = 10;

std::vector<double> distinct_values(const Variable& one) {
  auto values = stats::sorted(one.recorded());
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

void log_if_skewed(Variable& one, stats::Values distinct) {
  auto capped = one.values;
  for (double& value : capped) value = std::min(value, one.shape.cap.value_or(HUGE_VAL));
  if (stats::kind_by_skewness(capped) != stats::ImputedColumn::Kind::logarithm) return;
  one.shape.form = Form::log;
  if (distinct[0] == 0)
    one.shape.shift = round_for_threshold(std::pow(10, std::floor(std::log10(distinct[1]))));
}

void bend_if_affordable(Sample& sample, const std::vector<Variable*>& open, Form from, Form to) {
  std::vector<Variable*> changed;
  for (auto* const one : open) {
    if (one->shape.form != from) continue;
    one->shape.form = to;
    one->shape.knots = 3;
    changed.push_back(one);
  }
  if (sample.rarer() >= least_events_per_parameter * sample.parameters()) return;
  for (auto* const one : changed) one->shape.form = from;
}

/// Tied values may leave too few knots for a curve.
void fix_knots(Variable& one) {
  one.knots = stats::spline_knots(on_its_scale(one.shape, one.recorded()), one.shape.knots);
  one.shape.knots = one.knots.size();
  if (one.knots.size() < 3) one.shape.form = one.shape.is_logged() ? Form::log : Form::number;
}

}  // namespace

void choose_forms(Sample& sample) {
  std::vector<Variable*> open;
  for (auto& one : sample.variables) {
    if (one.kind != Kind::number || one.shape.form != Form::automatic) continue;
    one.shape.form = Form::number;
    const auto distinct = distinct_values(one);
    if (distinct.size() < least_values) continue;
    log_if_skewed(one, distinct);
    open.push_back(&one);
  }
  const auto straight = sample.parameters();
  bend_if_affordable(sample, open, Form::log, Form::log_spline);
  const auto is_logged = [](const Variable* one) { return one->shape.is_logged(); };
  if (sample.parameters() > straight || std::ranges::none_of(open, is_logged))
    bend_if_affordable(sample, open, Form::number, Form::spline);
  for (auto& one : sample.variables) {
    if (one.shape.is_spline()) fix_knots(one);
  }
}

}  // namespace gynrisk::regression_study
