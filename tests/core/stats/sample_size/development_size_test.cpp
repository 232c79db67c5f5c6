#include "stats/sample_size/development_size.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

// The first three criteria are pmsampsize's, without its rounding of R2.
TEST_CASE("the sample size for building a model matches R") {
  const auto criteria = [](double parameters, double prevalence, double r_squared) {
    const auto size = development_size(parameters, prevalence, r_squared);
    return numbers(size.shrinkage, size.optimism, size.overall_risk, size.individual_risk);
  };
  CHECK(criteria(24, 0.174, 0.288) == Numbers{623, 662, 221, 801});
  CHECK(criteria(10, 0.3, r_squared_of_auc(0.9, 0.3)) == Numbers{172, 217, 323, 461});
  CHECK(criteria(20, 0.05, 0.15 * greatest_r_squared(0.05)) == Numbers{3562, 1181, 73, 374});
  CHECK(criteria(31, 0.3, 0.2).size() == 3);
}

}  // namespace gynrisk::stats
