#include "stats/tests/lilliefors.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "stats/distributions.hpp"
#include "stats/summary.hpp"

namespace gynrisk::stats {
namespace {

double dallal_wilkinson_p(double gap, double n) {
  if (n > 100) return dallal_wilkinson_p(gap * std::pow(n / 100, 0.49), 100);
  const double x = gap * std::sqrt(n + 2.78019);
  return std::exp((2.99587 - 7.01256 * x) * x - 0.122119 + 0.974598 / std::sqrt(n) + 1.67997 / n);
}

double stephens_p(double gap, double n) {
  struct Piece {
    double up_to;
    std::array<double, 5> falling_powers;
  };
  static constexpr std::array pieces{
      Piece{0.302, {0, 0, 0, 0, 1}},
      Piece{0.5, {81.218052, -138.55152, 80.709644, -19.828315, 2.76773}},
      Piece{0.9, {-32.355711, 94.029866, -97.490286, 40.662806, -4.901232}},
      Piece{1.31, {2.423045, -12.234627, 23.186922, -19.558097, 6.198765}}};

  const double x = gap * (std::sqrt(n) - 0.01 + 0.85 / std::sqrt(n));
  const auto piece = std::ranges::lower_bound(pieces, x, {}, &Piece::up_to);
  if (piece == pieces.end()) return 0;
  double p = 0;
  for (const double coefficient : piece->falling_powers) p = p * x + coefficient;
  return std::min(p, 1.0);
}

}  // namespace

std::optional<Test> lilliefors(Values values) {
  const auto normal = moments(values);
  if (values.size() < 5 || normal->standard_deviation == 0) return std::nullopt;

  const auto n = double(values.size());
  double gap = 0;
  const auto ascending = sorted(values);
  // Among tied values, the gap is widest before the first or after the last.
  for (std::size_t first = 0, end = 0; first < ascending.size(); first = end) {
    const double value = ascending[first];
    while (end < ascending.size() && ascending[end] == value) ++end;
    const double expected = normal_cdf((value - normal->mean) / *normal->standard_deviation);
    gap = std::max({gap, expected - double(first) / n, double(end) / n - expected});
  }
  const double p = dallal_wilkinson_p(gap, n);
  return Test{.statistic = gap, .p = p <= 0.1 ? p : stephens_p(gap, n)};
}

}  // namespace gynrisk::stats
