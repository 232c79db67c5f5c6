#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "cohort/ward.hpp"
#include "refusal.hpp"
#include "stats/random.hpp"
#include "studies/validation/analyses.hpp"

namespace gynrisk::validation {
namespace {

struct Woman {
  bool ill;
  int marker;
};

/// Few values, so that many are tied.
std::vector<Woman> women(std::uint64_t seed) {
  stats::Random random(seed);
  std::vector<Woman> all(120);
  for (auto& woman : all) {
    woman.ill = random.below(3) == 0;
    woman.marker = 10 + int(random.below(20)) + (woman.ill ? 6 : 0);
  }
  return all;
}

std::string lines_of(const std::vector<Woman>& all) {
  std::string lines;
  for (const auto& woman : all)
    lines += (woman.ill ? "1;" : "0;") + std::to_string(woman.marker) + "\n";
  return lines;
}

PreparedValidation prepared(const std::string& lines, bool low = false, bool case_control = false) {
  ValidationOptions options;
  options.predictors = {{.kind = cohort::PredictorChoice::Kind::marker, .name = "x", .low = low}};
  options.specificity = 0.9;
  options.case_control = case_control;
  return prepare(std::make_shared<const cohort::Cohort>(cohort::testing::ward(
                     "y;x\n" + lines, R"("outcome": {"column": "y", "event": 1})")),
                 options, {}, [](double) {});
}

double auc_over_every_pair(const std::vector<Woman>& all) {
  double wins = 0;
  double pairs = 0;
  for (const auto& ill : all) {
    for (const auto& well : all) {
      if (!ill.ill || well.ill) continue;
      wins += ill.marker == well.marker ? 0.5 : double(ill.marker > well.marker);
      ++pairs;
    }
  }
  return wins / pairs;
}

text::Document reply(const text::Json& json) { return {json.text(), "invalid_reply"}; }

TEST_CASE("The AUC is the share of pairs in order, and a low marker reverses it") {
  const auto all = women(GENERATE(1U, 2U, 3U));
  const bool low = GENERATE(false, true);
  const auto study = prepared(lines_of(all), low);
  const auto result = reply(summary(as_recorded(study), {}, [](double) {}));
  const double rising = auc_over_every_pair(all);
  CHECK(result.root()["predictors"].items().at(0)["auc"].number() ==
        Catch::Approx(low ? 1 - rising : rising).epsilon(1e-12));
}

TEST_CASE("A woman at the cut-off is positive, whichever way the marker runs") {
  const auto all = women(4);
  const bool low = GENERATE(false, true);
  const auto study = prepared(lines_of(all), low);
  for (int cut_off = 9; cut_off <= 36; ++cut_off) {
    const auto positives = [&](bool ill) {
      return double(std::ranges::count_if(all, [&](const Woman& woman) {
        return woman.ill == ill && (low ? woman.marker <= cut_off : woman.marker >= cut_off);
      }));
    };
    const auto table =
        reply(accuracy_at(study.plan, as_recorded(study).predictors.front(), cut_off));
    CHECK(table.root()["tp"].number() == positives(true));
    CHECK(table.root()["fp"].number() == positives(false));
  }
}

TEST_CASE("A row without a marker or an outcome is left out") {
  const auto all = women(5);
  const auto study = prepared(lines_of(all) + "1;\n;25\n");
  CHECK(study.predictors.front().rows.size() == all.size());
}

TEST_CASE("A case-control sample has no predictive values") {
  const bool case_control = GENERATE(false, true);
  const auto study = prepared(lines_of(women(6)), false, case_control);
  const auto table = reply(accuracy_at(study.plan, as_recorded(study).predictors.front(), 22));
  CHECK(bool(table.root()["sensitivity"]));
  CHECK(bool(table.root()["ppv"]) != case_control);
  CHECK(bool(table.root()["npv"]) != case_control);
}

TEST_CASE("A cohort with one outcome is refused") {
  CHECK(testing::refusal([] { prepared("1;12\n1;15\n1;20\n"); }).starts_with("one_outcome"));
}

}  // namespace
}  // namespace gynrisk::validation
