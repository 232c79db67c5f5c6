#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "bayes/reasoning/relevant_part.hpp"
#include "stats/random.hpp"

namespace gynrisk::bayes {

/// How far sampled posteriors may be from the exact ones.
struct SamplingError {
  std::size_t samples = 0;
  /// (Σ w)² / Σ w²: the number of equally weighted samples that would be as precise.
  double effective_samples = 0;
  /// By node and state. A node whose posterior is exact has none.
  std::vector<std::vector<double>> standard_errors;
  /// The standard error of the probability of the evidence, over that probability.
  double evidence_relative_error = 0;
};

struct Sampled {
  Posteriors posteriors;
  SamplingError error;
};

/// Draws each unobserved node given its parents, and weights the sample by the probability of the
/// evidence. An observed node also steers the draw of the last of its parents, so that fewer
/// samples are wasted. With p = Σ w 1[x] / Σ w, the standard error of a posterior is
///
///     √[Σ w² (1[x] - p)²] / Σ w
///
/// and at least 1 / effective samples, since a state that was never drawn need not be impossible.
/// Throws Error `improbable_evidence` under 100 effective samples, where that is unreliable too.
Sampled weigh_likelihoods(const Part& part, std::size_t samples, std::uint64_t seed);

/// A position, with these probabilities. It is never one of probability 0, even when rounding
/// leaves their sum short of 1.
std::size_t draw_position(std::span<const double> weights, stats::Random& random);

}  // namespace gynrisk::bayes
