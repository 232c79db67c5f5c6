#include "stats/imputation/rubin.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "stats/summary.hpp"

namespace gynrisk::stats {
namespace {

Moments moments_over(const auto& tables, auto value_of) {
  std::vector<double> values;
  values.reserve(tables.size());
  for (const auto& table : tables) values.push_back(value_of(table));
  return *moments(values);
}

/// (1 + 1/m) var(Q).
double variance_between(const Moments& estimates) {
  return (1 + 1 / double(estimates.n)) * std::pow(*estimates.standard_deviation, 2);
}

}  // namespace

RubinEstimate rubin(std::span<const Estimate> tables, Scale scale, double complete_df) {
  require(!tables.empty(), "the number of tables", 0, "at least 1");
  if (tables.size() == 1) return {tables[0]};
  const auto all_fit = [&](Scale tried) {
    return std::ranges::all_of(tables, [&](auto& one) { return on_scale(one, tried).has_value(); });
  };
  if (!all_fit(Scale::natural))
    return {{moments_over(tables, [](auto& one) { return one.value; }).mean}};
  const Scale used = all_fit(scale) ? scale : Scale::natural;

  const auto values = moments_over(tables, [&](auto& one) { return on_scale(one, used)->value; });
  const double within =
      moments_over(tables, [&](auto& one) { return on_scale(one, used)->variance; }).mean;
  const double total = within + variance_between(values);
  if (total == 0) return {{tables[0].value, 0.0}};
  const double lambda = variance_between(values) / total;
  const double v = std::fmax(complete_df, 1);
  const double of_the_rows = within > 0 ? (v + 3) / (v * (v + 1) * (1 - lambda)) : 0;
  const double df = 1 / (lambda * lambda / double(tables.size() - 1) + of_the_rows);
  const Interval possible{from_scale(-HUGE_VAL, scale), from_scale(HUGE_VAL, scale)};
  return {clipped(from_scale({values.mean, total}, used, df), possible), df,
          lambda + (1 - lambda) * 2 / (df + 3)};
}

std::optional<Test> rubin_test(const RubinEstimate& estimate) {
  auto test = z_test(estimate);
  if (test && estimate.degrees_of_freedom) {
    test->degrees_of_freedom = estimate.degrees_of_freedom;
    test->p = 2 * student_cdf(-std::abs(test->statistic), *estimate.degrees_of_freedom);
  }
  return test;
}

LogisticModel rubin(std::span<const LogisticModel> tables) {
  require(!tables.empty(), "the number of tables", 0, "at least 1");
  LogisticModel pooled = tables[0];
  if (tables.size() == 1) return pooled;
  const auto terms = pooled.coefficients.size();
  const auto m = double(tables.size());
  for (std::size_t i = 0; i < terms; ++i)
    pooled.coefficients[i] =
        moments_over(tables, [&](auto& one) { return one.coefficients[i]; }).mean;
  for (std::size_t at = 0; at < pooled.covariance.size(); ++at) {
    pooled.covariance[at] =
        moments_over(tables, [&](const LogisticModel& one) {
          const auto gap = [&](std::size_t i) {
            return one.coefficients[i] - pooled.coefficients[i];
          };
          return one.covariance[at] + (m + 1) / (m - 1) * gap(at / terms) * gap(at % terms);
        }).mean;
  }
  pooled.log_likelihood = moments_over(tables, [](auto& one) { return one.log_likelihood; }).mean;
  return pooled;
}

Test pooled_chi_square(std::span<const Test> tables) {
  require(!tables.empty(), "the number of tables", 0, "at least 1");
  if (tables.size() == 1) return tables[0];
  const auto m = double(tables.size());
  const double k = moments_over(tables, [](auto& one) { return *one.degrees_of_freedom; }).mean;
  const double mean = moments_over(tables, [](auto& one) { return one.statistic; }).mean;
  const double r =
      variance_between(moments_over(tables, [](auto& one) { return std::sqrt(one.statistic); }));
  if (r < 1e-9) return {mean, chi_square_upper_tail(mean, k), k};
  const double f = std::fmax(0, (mean / k - (m + 1) / (m - 1) * r) / (1 + r));
  const double df = std::fmin(1e7, std::pow(k, -3 / m) * (m - 1) * std::pow(1 + 1 / r, 2));
  return {mean, beta_cdf(df / (df + k * f), df / 2, k / 2), k};
}

}  // namespace gynrisk::stats
