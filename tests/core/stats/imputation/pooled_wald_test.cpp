#include "stats/imputation/pooled_wald.hpp"

#include <array>

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("the D1 test matches mitml") {
  const Reference data{"pooled_wald"};
  const auto coefficients = data["coefficients"];
  const auto covariances = data["covariances"];
  std::vector<LogisticModel> tables;
  tables.reserve(6);
  for (std::ptrdiff_t at = 0; at < 6; ++at) {
    tables.push_back({{coefficients.begin() + 3 * at, coefficients.begin() + 3 * (at + 1)},
                      {covariances.begin() + 9 * at, covariances.begin() + 9 * (at + 1)}});
  }
  data.check("test", numbers(pooled_wald(tables, std::array<std::size_t, 2>{1, 2})));
}

}  // namespace gynrisk::stats
