#include "stats/discrimination/reclassification.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("the NRI matches Hmisc::improveProb") {
  const Numbers edges{0.1, 0.3};
  for (const auto& cohort : cohorts()) {
    const auto tables = reclassify({cohort.second, edges}, {cohort.first, edges}, cohort.outcomes);
    const auto [events, non_events, total] = net_reclassification(tables).value();
    cohort.check("nri", numbers(events.value, events.standard_error, non_events.value,
                                non_events.standard_error, total));
  }
}

TEST_CASE("tables by quartile match R's") {
  for (const auto& cohort : cohorts()) {
    const auto tables = reclassify({cohort.second, quartile_edges(cohort.second)},
                                   {cohort.first, quartile_edges(cohort.first)}, cohort.outcomes);
    Numbers cells;
    for (const auto& table : {tables.events, tables.non_events}) {
      for (const auto& row : table) cells.insert(cells.end(), row.begin(), row.end());
    }
    cohort.check("quartile_tables", cells);
  }
}

TEST_CASE("the NRI of Wilailak 2015") {
  const auto nri = net_reclassification({{{48, 7}, {2, 0}}, {{120, 54}, {97, 0}}}).value();
  check_near({nri.events.value, nri.non_events.value, nri.total.value}, {0.088, 0.159, 0.246},
             5e-4);
}

TEST_CASE("reclassification at an edge, with one outcome and with falling edges") {
  const Numbers risks{0.3};
  const auto tables = reclassify({risks, Numbers{0.4}}, {risks, Numbers{3 * 0.1}}, Events{1});
  CHECK(tables.events == ContingencyTable{{0, 1}, {0, 0}});
  CHECK(!net_reclassification(tables));
  const Numbers falling{0.4, 0.1};
  CHECK(refusal([&] { reclassify({risks, falling}, {risks, falling}, Events{1}); }) ==
        "invalid_argument");
}

}  // namespace gynrisk::stats
