#pragma once

#include <cstdint>
#include <optional>

#include "stats/estimate.hpp"

namespace gynrisk::stats {

/// Of some patients with one outcome, those about whom only one of two tests is right.
struct Discordance {
  std::uint32_t first_alone = 0;
  std::uint32_t second_alone = 0;
  std::uint32_t patients = 0;

  [[nodiscard]] double net() const { return double(first_alone) - second_alone; }
  [[nodiscard]] double both_ways() const { return double(first_alone) + second_alone; }
};

/// The first test's sensitivity or specificity minus the second's: (b - c) / n. Its interval is
/// Tango's, which survives empty cells: the d at which
///   (b - c - n d) / sqrt(n (2 q + d (1 - d))) = +/- 1.96,
/// where h = (2n - b + c) d - b - c and q = (sqrt(h^2 + 8 n c d (1 - d)) - h) / (4n).
/// The standard error is Wald's. There must be a patient.
Estimate paired_difference(Discordance counts);

/// McNemar's test by its mid-p value (Fagerland 2013): 2 P(X <= x) - P(X = x), for x = min(b, c)
/// and X binomial in b + c with chance a half. Empty if the tests never disagree.
std::optional<double> mcnemar_mid_p(Discordance counts);

}  // namespace gynrisk::stats
