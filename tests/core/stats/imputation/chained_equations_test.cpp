#include "stats/imputation/chained_equations.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "stats/draws.hpp"
#include "stats/imputation/nearest_donors.hpp"
#include "stats/reference.hpp"
#include "stats/summary.hpp"

namespace gynrisk::stats {

TEST_CASE("a search gives the donor at that distance, as a full sort would") {
  Random random(3);
  Numbers fitted(60);
  for (double& value : fitted) value = double(float(std::exp(3 * draw_normal(random))));
  std::vector<std::uint32_t> rows(fitted.size());
  for (std::uint32_t row = 0; row < fitted.size(); ++row) rows[row] = row;
  NearestDonors nearest;
  nearest.assign(fitted, rows);
  const auto is_even = [](std::uint32_t donor) { return donor % 2 == 0; };
  std::erase_if(rows, std::not_fn(is_even));
  for (int trial = 0; trial < 200; ++trial) {
    const double sought = std::exp(3 * draw_normal(random)) - 0.01;
    std::ranges::sort(rows, {}, [&](auto row) { return std::abs(fitted[row] - sought); });
    const auto rank = random.below(5);
    CHECK(nearest.find(sought, rank, is_even, random) == rows[rank]);
  }
}

TEST_CASE("chi-square draws have their mean and variance") {
  Random random(4);
  for (const std::uint32_t df : {1, 2, 9}) {
    Numbers draws(4000);
    for (double& draw : draws) draw = draw_chi_square(random, df) / df;
    const auto found = *moments(draws);
    check_near({found.mean, *found.standard_deviation}, {1, std::sqrt(2.0 / df)}, 0.1);
  }
}

TEST_CASE("tied donors are all drawn, beside constant and collinear predictors") {
  Numbers group;
  Numbers values;
  for (int row = 0; row < 80; ++row) {
    group.push_back(row % 2);
    values.push_back(row < 40 ? 1000 * (row % 2) + row : NAN);
  }
  const ChainedEquations chain({{group}, {group}, {Numbers(80, 7)}, {values}});
  std::set<double> seen;
  for (std::uint64_t table = 0; table < 10; ++table) {
    const auto drawn = chain.draw(Random::for_replicate(1, table));
    for (std::size_t gap = 0; gap < drawn.size(); ++gap)
      CHECK(int(drawn[gap] / 1000) == int(chain.gaps(3)[gap] % 2));
    seen.insert(drawn.begin(), drawn.end());
  }
  CHECK(seen.size() == 40);
}

TEST_CASE("categories are drawn in the shares that their predictor gives them") {
  Numbers group;
  Numbers kind;
  // Group 0 has kinds 5 and 9 as one to three, and group 1 has only kind 7.
  for (int row = 0; row < 240; ++row) {
    group.push_back(row % 2);
    const double of_group_0 = row % 8 == 0 ? 5 : 9;
    kind.push_back(row >= 160 ? NAN : (row % 2 == 1 ? 7 : of_group_0));
  }
  const ChainedEquations chain({{group}, {kind, ImputedColumn::Kind::categories}});
  Numbers shares(3);
  for (std::uint64_t table = 0; table < 20; ++table) {
    const auto drawn = chain.draw(Random::for_replicate(1, table));
    for (std::size_t gap = 0; gap < drawn.size(); ++gap) {
      if ((drawn[gap] == 7) == (gap % 2 == 1)) shares[std::size_t(drawn[gap] - 5) / 2] += 1.0 / 800;
    }
  }
  check_near(shares, {0.25, 1, 0.75}, 0.07);
}

TEST_CASE("a column with fewer than five values is left alone") {
  CHECK(ChainedEquations({{{1, 2, 3, 4, 5, 6}}, {{1, 2, 3, 4, NAN, NAN}}}).gap_count() == 0);
}

}  // namespace gynrisk::stats
