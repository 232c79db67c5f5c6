#include "stats/tests/fisher_exact.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("Fisher's test matches fisher.test") {
  for (const auto& counts : contingency_tables()) {
    counts.check("fisher", numbers(fisher_exact(counts.table)));
  }
}

TEST_CASE("Fisher's test gives the p value of Giannella 2014") {
  check_near(numbers(fisher_exact({{0, 72}, {24, 528}})), {0.0971}, 5e-5);
}

TEST_CASE("Fisher's test ignores empty lines, and names its limit") {
  check_near(numbers(fisher_exact({{3, 0, 1}, {0, 0, 0}, {1, 0, 3}})), {34.0 / 70});
  CHECK(!fisher_exact({{3, 0}, {5, 0}}));
  CHECK(!fisher_exact({}));
  const ContingencyTable large(4, {90, 80, 70, 60});
  CHECK(refusal([&] { fisher_exact(large); }) == "table_too_large");
}

}  // namespace gynrisk::stats
