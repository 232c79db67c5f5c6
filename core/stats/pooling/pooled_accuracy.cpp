#include "stats/pooling/pooled_accuracy.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "stats/draws.hpp"
#include "stats/proportion.hpp"
#include "stats/summary.hpp"

namespace gynrisk::stats {
namespace {

using Shares = std::array<double, most_parts>;

/// A mixed model of the parts that can have one.
struct PartsFit {
  PartsFit(std::span<const CentreCounts> given, std::size_t parts, Family family) {
    std::vector<CentreCounts> modelled(given.begin(), given.end());
    for (std::size_t part = 0; part < most_parts; ++part) {
      for (const auto& centre : given) {
        centres[part] += part < parts && centre[part].total > 0 ? 1 : 0;
        sums[part].count += centre[part].count;
        sums[part].total += centre[part].total;
      }
      is_fixed[part] = sums[part].count == 0 ||
                       (family == Family::binomial && sums[part].count == sums[part].total);
      if (centres[part] >= 2 && !is_fixed[part]) continue;
      for (auto& centre : modelled) centre[part] = {};
    }
    model = fit_mixed_model(modelled, family);
  }

  [[nodiscard]] bool has(std::size_t part) const {
    return centres[part] >= 2 && (is_fixed[part] || model);
  }

  [[nodiscard]] std::optional<PooledCount> pooled(std::size_t part, Scale scale) const {
    if (!has(part) || (is_fixed[part] && scale != Scale::logit)) return std::nullopt;
    if (is_fixed[part]) {
      const auto total = std::uint64_t(std::ceil(sums[part].total));
      return PooledCount{*proportion(sums[part].count == 0 ? 0 : total, total)};
    }
    const double variance = model->of_means[part][part];
    PooledCount made{.mean = from_scale({model->means[part], variance}, scale),
                     .tau_squared = model->between[part][part]};
    if (centres[part] < 3) return made;
    const double multiple = student_quantile(1 - interval_tail, double(centres[part] - 2));
    made.prediction = interval_from_scale(
        model->means[part], multiple * std::sqrt(*made.tau_squared + variance), scale);
    return made;
  }

  [[nodiscard]] Shares shares(const Shares& logits) const {
    Shares all{};
    for (std::size_t part = 0; part < most_parts; ++part)
      all[part] =
          is_fixed[part] ? sums[part].count / sums[part].total : inverse_logit(logits[part]);
    return all;
  }

  std::array<std::size_t, most_parts> centres{};
  std::array<bool, most_parts> is_fixed{};
  CentreCounts sums;
  std::optional<MixedModel> model;
};

/// The Cholesky factor of the covariance for a new centre. A fixed part has a row of zeros.
PartMatrix factor_for_a_new_centre(const MixedModel& model) {
  PartMatrix lower{};
  for (std::size_t i = 0; i < most_parts; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      double rest = model.between[i][j] + model.of_means[i][j];
      for (std::size_t k = 0; k < j; ++k) rest -= lower[i][k] * lower[j][k];
      if (i == j) lower[i][j] = std::sqrt(std::fmax(rest, 0));
      if (i != j && lower[j][j] > 0) lower[i][j] = rest / lower[j][j];
    }
  }
  return lower;
}

double benefit_of(const Shares& shares, double harm) {
  const auto [sensitivity, specificity, prevalence] = shares;
  return sensitivity * prevalence - (1 - specificity) * (1 - prevalence) * harm;
}

void draw_new_centres(const PartsFit& fit, double harm, PooledBenefit& to) {
  const auto lower = factor_for_a_new_centre(*fit.model);
  std::vector<double> benefits(40'000);
  double useful = 0;
  Random random(1);
  for (double& benefit : benefits) {
    auto logits = fit.model->means;
    for (std::size_t j = 0; j < most_parts; ++j) {
      const double z = draw_normal(random);
      for (auto i = j; i < most_parts; ++i) logits[i] += lower[i][j] * z;
    }
    const auto shares = fit.shares(logits);
    benefit = benefit_of(shares, harm);
    useful += benefit > std::fmax(0, benefit_of({1, 0, shares[2]}, harm)) ? 1 : 0;
  }
  benefits = sorted(benefits);
  to.prediction = {quantile(benefits, interval_tail), quantile(benefits, 1 - interval_tail)};
  to.chance_useful = useful / double(benefits.size());
}

}  // namespace

PooledAccuracy pooled_accuracy(std::span<const CentreCounts> centres) {
  const PartsFit fit(centres, 2, Family::binomial);
  return {fit.pooled(0, Scale::logit), fit.pooled(1, Scale::logit)};
}

std::optional<PooledBenefit> pooled_net_benefit(std::span<const CentreCounts> centres,
                                                double threshold) {
  const PartsFit fit(centres, 3, Family::binomial);
  if (!fit.model || !fit.has(0) || !fit.has(1) || !fit.has(2)) return std::nullopt;
  const double harm = threshold / (1 - threshold);
  const auto shares = fit.shares(fit.model->means);
  Shares slopes{shares[2], (1 - shares[2]) * harm, shares[0] + (1 - shares[1]) * harm};
  for (std::size_t i = 0; i < most_parts; ++i) slopes[i] *= stretch_of(shares[i], Scale::logit);
  double variance = 0;
  for (std::size_t i = 0; i < most_parts; ++i) {
    for (std::size_t j = 0; j < most_parts; ++j)
      variance += slopes[i] * fit.model->of_means[i][j] * slopes[j];
  }
  PooledBenefit made{wald(benefit_of(shares, harm), std::sqrt(variance))};
  if (std::ranges::min(fit.centres) >= 3) draw_new_centres(fit, harm, made);
  return made;
}

std::optional<PooledCount> pooled_poisson_ratio(std::span<const CentreCounts> centres) {
  return PartsFit(centres, 1, Family::poisson).pooled(0, Scale::log);
}

}  // namespace gynrisk::stats
