#include "stats/imputation/rubin.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("Rubin's rules match mice on each scale") {
  const Reference data{"rubin"};
  std::vector<Estimate> tables;
  for (const double value : data["value"]) tables.push_back(wald(value, data["se"][tables.size()]));
  for (const auto& [key, scale] :
       {std::pair("natural", Scale::natural), {"logit", Scale::logit}, {"log", Scale::log}}) {
    const auto pooled = rubin(tables, scale, 119);
    data.check(key,
               numbers(Estimate(pooled), pooled.degrees_of_freedom, pooled.missing_information));
  }
}

TEST_CASE("a table with a proportion of 1 moves the pooling to the natural scale") {
  const auto pooled = rubin(std::vector{wald(1, 0), wald(0.96, 0.04)}, Scale::logit, 24);
  check_near({pooled.value, pooled.interval->high}, {0.98, 1});
}

TEST_CASE("chi-square statistics are pooled as by mitml") {
  const Reference data{"rubin"};
  std::vector<Test> tests;
  for (const double statistic : data["chi_square"]) tests.push_back({statistic, 0, 3});
  data.check("d2", {pooled_chi_square(tests).p});
}

TEST_CASE("pooled coefficients have the total variance of each on its own") {
  const std::vector<LogisticModel> fits{{{1, 2}, {0.1, 0, 0, 0.2}}, {{3, 1}, {0.3, 0, 0, 0.2}}};
  const auto pooled = rubin(fits);
  check_near(pooled.coefficients, {2, 1.5});
  check_near(pooled.covariance, {0.2 + 1.5 * 2, -1.5, -1.5, 0.2 + 1.5 * 0.5});
}

}  // namespace gynrisk::stats
