#include "studies/regression/effect_curves.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "stats/summary.hpp"
#include "studies/regression/model_file.hpp"
#include "studies/regression/model_findings.hpp"
#include "studies/validation/figures.hpp"

namespace gynrisk::regression_study {
namespace {

using text::Json;

constexpr std::size_t most_curves = 30;
constexpr int curve_steps = 40;

struct Curve {
  std::size_t variable;
  double reference;
  /// Where it is drawn, rising.
  std::vector<double> values;
  bool log_axis;
};

double reference_of(const Variable& one) {
  if (one.kind != Kind::number) return 0;
  return to_two_digits(stats::quantile(stats::sorted(one.values), 0.5), std::round);
}

Curve curve_of(const Sample& sample, std::size_t at) {
  const auto& one = sample.variables[at];
  const auto values = stats::sorted(one.values);
  const double low = to_two_digits(stats::quantile(values, 0.025), std::floor);
  const double high = to_two_digits(stats::quantile(values, 0.975), std::ceil);
  Curve curve{at, reference_of(one), {}, one.shape.is_logged() && low > 0};
  const double shift = one.shape.shift;
  for (int step = 0; low < high && step <= curve_steps; ++step) {
    const double share = double(step) / curve_steps;
    curve.values.push_back(one.shape.is_logged()
                               ? (low + shift) * std::pow((high + shift) / (low + shift), share) -
                                     shift
                               : std::lerp(low, high, share));
  }
  if (curve.values.empty() || std::ranges::contains(curve.values, curve.reference)) return curve;
  curve.values.insert(std::ranges::lower_bound(curve.values, curve.reference), curve.reference);
  return curve;
}

/// The sample, then a row of references, then a row for each point of each curve.
Sample with_points(Sample sample, std::span<const Curve> curves) {
  for (std::size_t at = 0; at < sample.variables.size(); ++at) {
    auto& values = sample.variables[at].values;
    const double reference = reference_of(sample.variables[at]);
    values.push_back(reference);
    for (const auto& curve : curves) {
      for (const double value : curve.values)
        values.push_back(curve.variable == at ? value : reference);
    }
  }
  return sample;
}

}  // namespace

Json effect_curves(const Sample& sample, const Variant& variant, const Fitted& fitted) {
  if (!sample.classes.empty() || fitted.signature) return {};
  std::vector<Curve> curves;
  for (const auto at : variables_read(fitted)) {
    const auto& one = sample.variables[at];
    if (one.kind != Kind::number || one.shape.form == Form::cut || !one.cuts.empty()) continue;
    if (auto curve = curve_of(sample, at); !curve.values.empty())
      curves.push_back(std::move(curve));
  }
  const auto design = design_of(with_points(sample, curves), variant.variables, sample.every_row());
  const auto columns = stats::picked(design.values(), fitted.columns);
  auto model = fitted.equations[0];
  // Wald's interval is far off under separation.
  if (fitted.firth()) model.covariance.clear();

  std::multimap<double, Json> by_strength;
  const std::size_t references = sample.outcomes.size();
  std::vector<double> differences(columns.size());
  for (auto row = references + 1; const auto& curve : curves) {
    Json points;
    double strength = 0;
    for (const double value : curve.values) {
      std::ranges::transform(columns, differences.begin(), [&](stats::Values column) {
        return column[row] - column[references];
      });
      ++row;
      const auto found = model.contrast(differences);
      strength = std::fmax(strength, std::abs(found.value));
      const auto ratio = stats::transformed(
          found, [](double log_odds) { return std::exp(std::clamp(log_odds, -700.0, 700.0)); });
      points.push(Json().set("value", value).set("odds_ratio", validation::json_of(ratio)));
    }
    by_strength.emplace(-strength, Json()
                                       .set("column", sample.variables[curve.variable].header)
                                       .set("reference", curve.reference)
                                       .set("log_axis", Json::flag(curve.log_axis))
                                       .set("points", points));
  }
  return Json::list(by_strength | std::views::take(most_curves),
                    [](auto& one) { return one.second; });
}

}  // namespace gynrisk::regression_study
