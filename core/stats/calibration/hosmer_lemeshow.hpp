#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "stats/estimate.hpp"
#include "stats/guards.hpp"

namespace gynrisk::stats {

/// Whether the risks were fitted to these rows, which costs the test two degrees of freedom.
enum class Sample { external, development };

struct HosmerLemeshow {
  struct Group {
    std::size_t n = 0;
    std::size_t observed = 0;
    double expected = 0;
  };
  /// By rising risk; none is empty.
  std::vector<Group> groups;
  std::optional<Test> test;
};

/// The sum of (O - E)^2 / (E (1 - E / n)) over groups cut at the quantiles of risk, as chi-square
/// with a degree of freedom for each group. A risk at a cut goes below it, so equal risks stay
/// together and there may be fewer groups than were asked for.
///
/// A group whose risks are all 0, or all 1, adds nothing to the sum or the degrees of freedom if
/// they all came true. If one did not, the sum is infinite and there is no test; nor is there one
/// without a degree of freedom.
HosmerLemeshow hosmer_lemeshow(Values risks, Outcomes outcomes, Sample sample,
                               std::size_t groups = 10);

}  // namespace gynrisk::stats
