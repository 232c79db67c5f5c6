#include "scoring/interval.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "threshold.hpp"

namespace gynrisk::scoring {
namespace {

using expression::missing;
using expression::Op;

constexpr double normal_quantile = 1.959963984540054;

double inverse_logit(double z) { return 1 / (1 + std::exp(-z)); }

/// g′Vg, from the lower triangle of V.
double variance_of(std::span<const double> gradient, const double* covariance) {
  double variance = 0;
  for (std::size_t i = 0; i < gradient.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j)
      variance += (i == j ? 1 : 2) * gradient[i] * gradient[j] * *covariance++;
  }
  return variance;
}

}  // namespace

bool RiskInterval::spans(double threshold) const {
  const double edge = round_for_threshold(threshold);
  return round_for_threshold(low) < edge && edge <= round_for_threshold(high);
}

void keep_fits_of_risk(Computation& computation, const expression::Program& program) {
  std::vector<Ref> addends;
  if (computation.risk) addends.push_back(*computation.risk);
  for (std::size_t at = 0; at < addends.size(); ++at) {
    const Op op = program.nodes()[addends[at]].op;
    if (op != Op::add && op != Op::subtract && op != Op::choose) continue;
    for (const Ref operand : program.operands(addends[at])) {
      if (!std::ranges::contains(addends, operand)) addends.push_back(operand);
    }
  }
  std::erase_if(computation.fits, [&](const auto& fit) {
    bool counts = false;
    for (auto& outcome : fit->outcomes)
      counts |= outcome.counts = std::ranges::contains(addends, outcome.probability);
    return !counts;
  });
}

std::optional<RiskInterval> interval_of(const Model& model, const Scores& scores, std::size_t row) {
  const auto value = [&](std::optional<Ref> node) {
    return scores.value(node, row).value_or(missing);
  };
  const double risk = value(model.risk);
  for (const auto& fit : model.fits) {
    // From the odds, since a risk that has rounded to 1 may still have a wide interval.
    std::array<double, 2> odds{};
    for (const auto& outcome : fit->outcomes) odds[outcome.counts] += std::exp(value(outcome.z));
    double log_odds = std::log(odds[1] / odds[0]);
    // The risk is the sum of those outcomes, or 1 minus it, or else it comes from elsewhere.
    const auto gives_risk = [&] { return std::abs(inverse_logit(log_odds) - risk) < 1e-12; };
    if (!gives_risk()) log_odds = -log_odds;
    if (!gives_risk()) continue;

    std::vector<double> gradient;
    for (const auto& outcome : std::span(fit->outcomes).subspan(1)) {
      const double share = std::exp(value(outcome.z)) / (outcome.counts ? odds[1] : -odds[0]);
      for (const Ref term : fit->terms) gradient.push_back(share * value(term));
    }
    const double reach = normal_quantile * std::sqrt(variance_of(gradient, fit->covariance.data()));
    if (std::isfinite(reach))
      return RiskInterval{inverse_logit(log_odds - reach), inverse_logit(log_odds + reach)};
  }
  return std::nullopt;
}

}  // namespace gynrisk::scoring
