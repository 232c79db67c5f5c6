#pragma once

#include <cstdint>

namespace gynrisk::stats {

// The distribution functions that the statistics need, from Boost.Math. Callers keep to the domain.

double normal_cdf(double z);
double normal_quantile(double p);
double student_cdf(double t, double degrees_of_freedom);
double student_quantile(double p, double degrees_of_freedom);
double chi_square_upper_tail(double statistic, double degrees_of_freedom);
double beta_cdf(double x, double alpha, double beta);
double beta_quantile(double p, double alpha, double beta);
double log_factorial(std::uint64_t n);

/// P(X < z and Y < z) for standard normal X and Y with the given correlation, from -1 to 1.
double bivariate_normal_cdf(double z, double correlation);

/// log(p / (1 - p)), for p strictly between 0 and 1.
double logit(double p);
double inverse_logit(double log_odds);

}  // namespace gynrisk::stats
