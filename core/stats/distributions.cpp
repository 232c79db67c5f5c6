#include "stats/distributions.hpp"

#include <array>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/special_functions/owens_t.hpp>
#include <cmath>

namespace gynrisk::stats {
namespace {

namespace math = boost::math;

// By default Boost works in long double, which WebAssembly emulates in software.
using InDoubles = math::policies::policy<math::policies::promote_double<false>>;
using Normal = math::normal_distribution<double, InDoubles>;
using Student = math::students_t_distribution<double, InDoubles>;

/// From here on in both shapes, the expansion below is within 2e-10 of a quantile that lies
/// between 1% and 99%, and far quicker than solving for it.
constexpr double large_shape = 400;

/// The first six cumulants of the logarithm of a gamma variable, but for ln(shape) in the first:
/// the polygamma functions, by their asymptotic series (Abramowitz and Stegun 6.3.18 and 6.4.11).
std::array<double, 6> log_gamma_cumulants(double shape) {
  const double r = 1 / shape;
  const double r2 = r * r;
  return {-r / 2 - r2 / 12 + r2 * r2 / 120, r * (1 + r / 2 + r2 / 6 - r2 * r2 / 30),
          -r2 * (1 + r + r2 / 2),           r2 * r * (2 + 3 * r + 2 * r2),
          -r2 * r2 * (6 + 12 * r),          r2 * r2 * r * (24 + 60 * r)};
}

/// A beta variable's log odds are the difference of two such logarithms. This is their quantile by
/// the Cornish-Fisher expansion to the fourth order (Abramowitz and Stegun 26.2.49 to 26.2.51).
double large_beta_quantile(double p, double alpha, double beta) {
  auto k = log_gamma_cumulants(alpha);
  const auto of_beta = log_gamma_cumulants(beta);
  for (std::size_t at = 0; at < k.size(); ++at) k[at] += at % 2 == 0 ? -of_beta[at] : of_beta[at];
  const double sd = std::sqrt(k[1]);
  const double g1 = k[2] / (k[1] * sd);
  const double g2 = k[3] / (k[1] * k[1]);
  const double g3 = k[4] / (k[1] * k[1] * sd);
  const double g4 = k[5] / (k[1] * k[1] * k[1]);

  // Hermite polynomials of the normal quantile.
  const double h1 = normal_quantile(p);
  const double h2 = h1 * h1 - 1;
  const double h3 = h1 * h2 - 2 * h1;
  const double h4 = h1 * h3 - 3 * h2;
  const double h5 = h1 * h4 - 4 * h3;
  const double second = g2 * h3 / 24 - g1 * g1 * (2 * h3 + h1) / 36;
  const double third =
      g3 * h4 / 120 - g1 * g2 * (h4 + h2) / 24 + g1 * g1 * g1 * (12 * h4 + 19 * h2) / 324;
  const double fourth = g4 * h5 / 720 - g2 * g2 * (3 * h5 + 6 * h3 + 2 * h1) / 384 -
                        g1 * g3 * (2 * h5 + 3 * h3) / 180 +
                        g1 * g1 * g2 * (14 * h5 + 37 * h3 + 8 * h1) / 288 -
                        g1 * g1 * g1 * g1 * (252 * h5 + 832 * h3 + 227 * h1) / 7776;
  const double standard = h1 + g1 * h2 / 6 + second + third + fourth;
  return alpha / (alpha + beta * std::exp(-k[0] - sd * standard));
}

}  // namespace

double normal_cdf(double z) { return cdf(Normal(), z); }

double normal_quantile(double p) { return quantile(Normal(), p); }

double student_cdf(double t, double degrees_of_freedom) {
  return cdf(Student(degrees_of_freedom), t);
}

double student_quantile(double p, double degrees_of_freedom) {
  return quantile(Student(degrees_of_freedom), p);
}

double chi_square_upper_tail(double statistic, double degrees_of_freedom) {
  return math::gamma_q(degrees_of_freedom / 2, statistic / 2, InDoubles());
}

double beta_cdf(double x, double alpha, double beta) {
  return math::ibeta(alpha, beta, x, InDoubles());
}

double beta_quantile(double p, double alpha, double beta) {
  if (alpha >= large_shape && beta >= large_shape && p >= 0.01 && p <= 0.99)
    return large_beta_quantile(p, alpha, beta);
  return math::ibeta_inv(alpha, beta, p, InDoubles());
}

double log_factorial(std::uint64_t n) { return math::lgamma(double(n) + 1, InDoubles()); }

double bivariate_normal_cdf(double z, double correlation) {
  if (correlation == -1) return std::fmax(2 * normal_cdf(z) - 1, 0);
  const double slope = std::sqrt((1 - correlation) / (1 + correlation));
  return normal_cdf(z) - 2 * math::owens_t(z, slope, InDoubles());
}

double logit(double p) { return std::log(p / (1 - p)); }

double inverse_logit(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

}  // namespace gynrisk::stats
