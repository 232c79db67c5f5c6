#include "studies/imputation/imputed_cohort.hpp"

#include <array>
#include <catch2/catch_test_macros.hpp>

#include "cohort/scored.hpp"
#include "cohort/ward.hpp"

namespace gynrisk::imputation {
namespace {

/// Masses whose findings agree, with about a fifth of the cells blank. The first is contradictory,
/// and the second has an unreadable diameter.
std::string masses() {
  constexpr std::array types{"unilocular", "multilocular", "unilocular-solid", "multilocular-solid",
                             "solid"};
  stats::Random random(5);
  std::string lines = "y;age;lesion_type;lesion_diameter;solid_diameter;locules;papillations\n";
  lines += "1;50;solid;30;80;;0\n0;50;solid;large;20;;0\n";
  for (int row = 0; row < 80; ++row) {
    const auto type = random.below(5);
    const auto diameter = 20 + random.below(100);
    const std::array cells{
        std::to_string(20 + random.below(60)),
        std::string(types.at(type)),
        std::to_string(diameter),
        std::to_string(type < 2 ? 0 : 1 + random.below(diameter)),
        std::to_string(type % 2 == 1 ? 2 + random.below(14) : std::uint32_t(type != 4)),
        std::to_string(type == 2 || type == 3 ? random.below(4) : 0)};
    lines += random.below(6) < type ? "1" : "0";
    for (const auto& cell : cells) lines += ";" + (random.below(5) == 0 ? "" : cell);
    lines += "\n";
  }
  return lines;
}

TEST_CASE("Imputed findings raise no contradiction, and recorded faults stay refused") {
  const auto cohort = std::make_shared<const cohort::Cohort>(
      cohort::testing::ward(masses(), R"("outcome": {"column": "y", "event": 1},
                   "set": {"ascites": "no", "acoustic_shadows": "no", "oncology_centre": "no"})"));
  calculator::Engine engine;
  const std::vector models{&engine.model("adnex")};
  auto problem = problem_of(*cohort, {models}, 1);
  const Imputer imputer(problem.problem);
  auto draws = imputer.draw(0);
  const auto second = imputer.draw(1);
  CHECK(cohort::testing::with_gaps(draws) != cohort::testing::with_gaps(second));
  draws.insert(draws.end(), second.begin(), second.end());
  const ImputedCohort imputed(cohort, std::move(problem), imputer, draws);

  const auto recorded = cohort::score(*cohort, models, [](double) {}).front();
  CHECK(std::ranges::count(recorded.why, 0) < 50);
  for (const std::size_t table : {0, 1}) {
    const auto scored = cohort::score(imputed.completed(table), models, [](double) {}).front();
    for (std::size_t row = 0; row < cohort->rows(); ++row) {
      CAPTURE(table, row, scored.reason_for(row));
      CHECK(scored.reasons[scored.why[row]].status ==
            (row < 2 ? scoring::Status::invalid : scoring::Status::ok));
      if (recorded.why[row] == 0) CHECK(scored.risks[row] == recorded.risks[row]);
    }
  }
}

}  // namespace
}  // namespace gynrisk::imputation
