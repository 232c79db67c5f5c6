#include "radiomics/features/line_interpolation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace gynrisk::radiomics {
namespace {

int mirrored(int i, int count) {
  if (count == 1) return 0;
  const int folded = std::abs(i) % (2 * count - 2);
  return folded < count ? folded : 2 * count - 2 - folded;
}

/// The filter would carry a NaN along its whole line, so a gap takes the value beside it.
void bridge_gaps(std::vector<double>& values, std::size_t lanes) {
  for (std::size_t i = lanes; i < values.size(); ++i) {
    if (std::isnan(values[i])) values[i] = values[i - lanes];
  }
  for (std::size_t i = values.size() - lanes; i-- > 0;) {
    if (std::isnan(values[i])) values[i] = values[i + lanes];
  }
}

std::vector<double> spline_coefficients(std::span<const double> values, std::size_t lanes) {
  constexpr double pole = std::numbers::sqrt3 - 2;
  std::vector c(values.begin(), values.end());
  const auto count = int(c.size() / lanes);
  if (count == 1) return c;
  bridge_gaps(c, lanes);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    double start = 0;
    for (int i = 2 * spline_reach; i >= 0; --i)
      start = c[mirrored(i, count) * lanes + lane] + pole * start;
    c[lane] = start;
  }
  for (std::size_t i = lanes; i < c.size(); ++i) c[i] += pole * c[i - lanes];
  const std::size_t last = c.size() - lanes;
  for (std::size_t i = last; i < c.size(); ++i)
    c[i] = pole / (pole * pole - 1) * (c[i] + pole * c[i - lanes]);
  for (std::size_t i = last; i-- > 0;) c[i] = pole * (c[i + lanes] - c[i]);
  return c;
}

}  // namespace

std::vector<double> interpolate_lines(std::span<const double> values, std::size_t lanes,
                                      std::span<const double> places, Interpolation how) {
  const auto count = int(values.size() / lanes);
  const auto c =
      how == Interpolation::cubic ? spline_coefficients(values, lanes) : std::vector<double>();
  std::vector<double> result(places.size() * lanes);
  double* line = result.data();
  for (const double wanted : places) {
    const double place = std::clamp(wanted, 0.0, count - 1.0);
    const double t = place - std::floor(place);
    const double* before = &values[int(place) * lanes];
    const double* after = &values[int(std::ceil(place)) * lanes];
    for (std::size_t l = 0; l < lanes; ++l) line[l] = before[l] + t * (after[l] - before[l]);
    if (!c.empty() && t > 0) {
      // The B-spline's weights times 6, which is the gain that the coefficients lack.
      const double u = 1 - t;
      const std::array weights{u * u * u, 4 - 3 * t * t * (1 + u), 4 - 3 * u * u * (1 + t),
                               t * t * t};
      std::array<const double*, 4> taps{};
      for (int k = 0; k < 4; ++k) taps[k] = &c[mirrored(int(place) - 1 + k, count) * lanes];
      for (std::size_t l = 0; l < lanes; ++l) {
        const double spline = weights[0] * taps[0][l] + weights[1] * taps[1][l] +
                              weights[2] * taps[2][l] + weights[3] * taps[3][l];
        line[l] = std::isnan(line[l]) ? line[l] : spline;
      }
    }
    line += lanes;
  }
  return result;
}

}  // namespace gynrisk::radiomics
