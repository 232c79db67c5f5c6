#include "stats/tests/welch_t.hpp"

#include <cmath>

#include "stats/distributions.hpp"
#include "stats/summary.hpp"

namespace gynrisk::stats {

std::optional<Test> welch_t(Values first, Values second) {
  const auto a = moments(first);
  const auto b = moments(second);
  if (first.size() < 2 || second.size() < 2) return std::nullopt;

  const double error_a = *a->standard_deviation / std::sqrt(a->n);
  const double error_b = *b->standard_deviation / std::sqrt(b->n);
  const double error = std::hypot(error_a, error_b);
  if (error == 0) return std::nullopt;

  const double t = (a->mean - b->mean) / error;
  const double df = 1 / (std::pow(error_a / error, 4) / double(a->n - 1) +
                         std::pow(error_b / error, 4) / double(b->n - 1));
  return Test{t, 2 * student_cdf(-std::abs(t), df), df};
}

}  // namespace gynrisk::stats
