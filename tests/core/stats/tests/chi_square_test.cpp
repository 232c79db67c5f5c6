#include "stats/tests/chi_square.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("chi-square matches chisq.test") {
  for (const auto& counts : contingency_tables()) {
    const auto result = chi_square(counts.table).value();
    counts.check("chi_square", numbers(result.pearson));
    CHECK(result.yates.has_value() == (counts["cells"].size() == 4));
    if (result.yates) check_near(numbers(result.yates), counts["corrected"], 1e-8);
  }
}

TEST_CASE("chi-square gives the p values of Giannella 2014 and Li 2021") {
  check_near({chi_square({{12, 60}, {132, 420}})->yates->p}, {0.221}, 5e-4);
  check_near({chi_square({{12, 60}, {84, 468}})->yates->p}, {0.883}, 5e-4);
  check_near({chi_square({{38, 6, 0}, {26, 14, 11}})->pearson.p}, {0.000332}, 5e-7);
}

TEST_CASE("chi-square ignores empty rows and columns, and refuses ragged ones") {
  const auto padded = chi_square({{3, 0, 1}, {0, 0, 0}, {1, 0, 3}}).value();
  check_near({padded.pearson.statistic, padded.yates->statistic, padded.smallest_expected},
             {2, 0.5, 2});
  CHECK(!chi_square({{3, 0}, {5, 0}}));
  CHECK(!chi_square({}));
  CHECK(refusal([] { chi_square({{1, 2}, {3}}); }) == "invalid_argument");
}

}  // namespace gynrisk::stats
