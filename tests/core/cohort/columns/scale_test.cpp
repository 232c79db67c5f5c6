#include <catch2/catch_test_macros.hpp>

#include "cohort/ward.hpp"
#include "refusal.hpp"

using namespace gynrisk;
using namespace gynrisk::cohort;
using namespace gynrisk::cohort::testing;

namespace {

/// The first answer to each question: what the column more likely is.
Texts proposals(const Cohort& cohort) {
  Texts all;
  for (const auto& question : gate_of(cohort).questions()) all.push_back(question.answers[0].value);
  return all;
}

constexpr auto share = "Solid share of the diameter";

}  // namespace

TEST_CASE("Percentages that are at most 1 are asked about until the user answers") {
  CHECK(proposals(column(share, "0.4")) == Texts{"fraction"});
  CHECK(proposals(column(share, "0 0.4 1 0.75 999")) == Texts{"fraction"});
  CHECK(proposals(column(share, "40% 75% 0.3")) == Texts{"fraction"});
  CHECK(proposals(column(share, "0 40 1 75")).empty());
  CHECK(proposals(column(share, "0 0 0")).empty());
  CHECK(proposals(column(share, "0.4% 1%")).empty());
  const auto* const fractions = R"("units": {"solid_proportion": "fraction"})";
  CHECK(proposals(column(share, "0.4 1", fractions)).empty());
  CHECK(proposals(column(share, "40 100 1", fractions)) == Texts{"%"});
  CHECK(proposals(column(share, "0.4 1", R"("as_written": ["solid_proportion"])")).empty());
  CHECK(gynrisk::testing::refusal([] {
          const auto cohort = column(share, "0.4 1");
          gate_of(cohort, Purpose::scoring).require_answers();
        }).starts_with("unlikely_scale"));
}

TEST_CASE("A measurement whose median suits another unit is asked about") {
  CHECK(proposals(column("Lesion diameter", "4 6.5 12 18 22 9 11")) == Texts{"cm"});
  CHECK(proposals(column("Lesion diameter", "6.4x5.1x3.8 7x3")) == Texts{"cm"});
  CHECK(proposals(column("Lesion diameter (cm)", "40 65 120 180 35")) == Texts{"mm"});
  CHECK(proposals(column("Endometrial thickness", "0.4 0.9 1.4 0.6 2.1")) == Texts{"cm"});
  CHECK(proposals(column("Solid part diameter", "0 0 1.2 3 4.5 0.8 6")) == Texts{"cm"});
  CHECK(proposals(column("Gestation", "5 6 7 5 8")) == Texts{"weeks"});

  CHECK(proposals(column("Lesion diameter", "8 25 30 18 60")).empty());
  CHECK(proposals(column("Lesion diameter (cm)", "4 6.5 30")).empty());
  CHECK(proposals(column("Lesion diameter", "4 cm|6.5 cm")).empty());
  CHECK(proposals(column("Solid part diameter", "0 5")).empty());
  CHECK(proposals(column("Endometrial thickness", "2 3 2.5 4 1.5")).empty());
  CHECK(proposals(column("Gestation", "5+3 6+0 7+1")).empty());
}

TEST_CASE("Beside a lesion in centimetres, a solid part without a unit is asked about") {
  const std::string rows = "\n12;7\n15;9\n";
  CHECK(proposals(ward("Lesion diameter (cm);Solid part diameter" + rows)) == Texts{"cm"});
  CHECK(proposals(ward("Lesion diameter (cm);Solid part diameter (mm)" + rows)).empty());
  CHECK(proposals(ward("Lesion diameter;Solid part diameter\n120;7\n150;9\n")).empty());
}

TEST_CASE("Last year's unit does not silently outrank this year's header") {
  const auto* const saved = R"("units": {"progesterone_0h": "nmol/L"})";
  CHECK(proposals(column("First progesterone (ng/mL)", "5 12", saved)) == Texts{"ng/mL"});
  CHECK(proposals(column("First progesterone", "5 12", saved)).empty());
}

TEST_CASE("A count that is only ever 0 or 1 is asked about") {
  CHECK(proposals(column("Locules", "0 1 0")) == Texts{"more_than_10_locules"});
  CHECK(proposals(column("Papillations", "0 1 0 0 1 0 1 0 0 0")) == Texts{"m3"});
  CHECK(proposals(column("Papillations", "0 1 0")).empty());
  CHECK(proposals(column("Papillations", "0 1 0 0 1 0 1 0 0 4+")).empty());
  CHECK(proposals(column("Locules", "0 1 >10")).empty());
  CHECK(proposals(ward("Locules;Lesion type\n0;solid\n1;unilocular\n")).empty());
  const auto flag = column(">10 locules?", "0 1 0");
  CHECK(flag.built_in()[flag.finding_in(0).value().finding].id == "more_than_10_locules");
}

TEST_CASE("Risks in per cent that are all at most 1 are asked about") {
  CHECK(column("Risk", "0.02 0.6").risks(0, true).remarks.doubt.has_value());
  CHECK_FALSE(column("Risk", "0.02 6").risks(0, true).remarks.doubt.has_value());
  CHECK_FALSE(column("Risk", "0.2% 0.6%").risks(0, true).remarks.doubt.has_value());
}
