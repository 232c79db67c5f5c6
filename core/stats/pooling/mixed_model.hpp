#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "stats/pooling/scale.hpp"

namespace gynrisk::stats {

/// Up to three counts of a centre are modelled together, such as its sensitivity, specificity and
/// prevalence. These are the model's parts.
inline constexpr std::size_t most_parts = 3;

/// `count` of `total` patients; or, in a Poisson model, `count` where `total` were expected. A
/// total of 0 says that the centre has nothing for this part. Neither need be whole.
struct PartCount {
  double count = 0;
  double total = 0;
};
using CentreCounts = std::array<PartCount, most_parts>;
using PartMatrix = std::array<std::array<double, most_parts>, most_parts>;

enum class Family : std::uint8_t { binomial, poisson };

/// All on the scale of the link, logit or log, and 0 for a part that no centre has.
struct MixedModel {
  std::array<double, most_parts> means;
  /// The covariance of those estimates, and that of the centres' own values.
  PartMatrix of_means;
  PartMatrix between;
};

/// A generalised linear mixed model whose parts are jointly normal across centres, as lme4::glmer.
/// It maximises Laplace's approximation over the means and the Cholesky factor of `between`, and
/// takes `of_means` from the whole Hessian. If the factor is singular, the correlations are fixed
/// at 0. Nothing is added to an empty cell, so each part that is used needs a count above 0, and in
/// a binomial model one under its total, in some centre. Empty if there is no maximum.
std::optional<MixedModel> fit_mixed_model(std::span<const CentreCounts> centres, Family family);

}  // namespace gynrisk::stats
