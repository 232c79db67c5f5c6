#include "stats/proportion.hpp"

#include <cmath>

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("Clopper-Pearson gives the intervals of Li 2021") {
  check_near(numbers(proportion(78, 95)->interval), {0.729, 0.892}, 5e-4);
  check_near(numbers(proportion(86, 95)->interval), {0.828, 0.956}, 5e-4);
  check_near(numbers(proportion(22, 25)->interval), {0.688, 0.975}, 5e-4);
}

TEST_CASE("large counts have the intervals of R's binom.test") {
  const auto check = [](std::uint64_t count, std::uint64_t total, double low, double high) {
    check_near(numbers(proportion(count, total)->interval), {low, high}, 2e-10);
  };
  check(399, 800, 0.463536759499164, 0.533972482829084);
  check(400, 800, 0.464782030399937, 0.535217969600063);
  check(450, 1'000'000, 0.000409386100727777, 0.000493551442582426);
  check(123'456, 300'000, 0.409758237865161, 0.41328347152477);
  check(999'500, 1'000'000, 0.999454203234346, 0.999542861851441);
}

TEST_CASE("proportions of none, of all and of nothing") {
  check_near(numbers(proportion(0, 10)), {0, 0, 1 - std::pow(0.025, 0.1)});
  check_near(numbers(proportion(10, 10)), {1, std::pow(0.025, 0.1), 1});
  CHECK(!proportion(0, 0));
  CHECK(refusal([] { proportion(2, 1); }) == "invalid_argument");
}

}  // namespace gynrisk::stats
