#include "stats/discrimination/polytomous_index.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "stats/random.hpp"
#include "stats/reference.hpp"
#include "stats/summary.hpp"

namespace gynrisk::stats {

TEST_CASE("the polytomous index and its variance are those of every set, with ties") {
  constexpr std::uint32_t each = 5;
  Random random(8);
  std::vector<std::uint32_t> outcomes;
  std::vector<Numbers> columns(3);
  for (std::uint32_t row = 0; row < 3 * each; ++row) {
    outcomes.push_back(row / each);
    for (std::uint32_t k = 0; k < 3; ++k) columns[k].push_back(random.below(3) + (k == row / each));
  }
  Numbers of_patient(outcomes.size());
  for (std::uint32_t set = 0; set < each * each * each; ++set) {
    const std::array rows{set % each, each + set / each % each, 2 * each + set / each / each};
    for (std::size_t k = 0; k < 3; ++k) {
      const std::array values{columns[k][rows[0]], columns[k][rows[1]], columns[k][rows[2]]};
      if (values[k] < std::ranges::max(values)) continue;
      for (const auto row : rows)
        of_patient[row] += 1.0 / double(std::ranges::count(values, values[k])) / 3 / each / each;
    }
  }
  double variance = 0;
  for (std::size_t k = 0; k < 3; ++k)
    variance +=
        std::pow(*moments(Values(of_patient).subspan(k * each, each))->standard_deviation, 2);
  const std::vector<Values> probabilities(columns.begin(), columns.end());
  const auto found = polytomous_index(outcomes, probabilities).value().index;
  check_near(numbers(found.value, found.standard_error),
             {moments(of_patient)->mean, std::sqrt(variance / each)});

  std::ranges::replace(outcomes, 2, 1);
  CHECK(!polytomous_index(outcomes, probabilities));
}

}  // namespace gynrisk::stats
