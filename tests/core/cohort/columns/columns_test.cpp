#include <catch2/catch_test_macros.hpp>

#include "cohort/ward.hpp"
#include "stats/random.hpp"

using namespace gynrisk;
using namespace gynrisk::cohort;
using namespace gynrisk::cohort::testing;

TEST_CASE("A column that is a finding has its limits and units, in the column's own unit") {
  CHECK(numbers_in(column("Age", "41 -99 180 67")) == Numbers{41, gap, gap, 67});
  CHECK(numbers_in(column("Lesion diameter (cm)", "6.5|80 mm|6.4x5.1x3.8|0")) ==
        Numbers{6.5, 8, 6.4, gap});
  CHECK(numbers_in(column("Papillations", "0 >3 4+ 6")) == Numbers{0, 4, 4, 4});
  CHECK(numbers_in(column("CA125", "5000|>5000|not done|ND")) == Numbers{5000, 5000, gap, gap});
  CHECK(numbers_in(column("Yrs", "41 180 67", R"("columns": {"age": "Yrs"})")) ==
        Numbers{41, gap, 67});
  CHECK(numbers_in(column("Age", "41 180 67", R"("columns": {"age": ""})")) ==
        Numbers{41, 180, 67});
}

TEST_CASE("A column that only has a finding's name stands for itself") {
  CHECK(numbers_in(column("Pain", "0 2 2 7 10 0")) == Numbers{0, 2, 2, 7, 10, 0});
  CHECK(numbers_in(column("Age", "-1.2 -0.4 -0.7 -2 -0.1 -0.3 1 2 3 4 5 6 7")).front() == -1.2);
  const auto graded = column("Ascites", "no no no no little much");
  CHECK(graded.categories(0, graded.numbers(0)).groups.names == Texts{"little", "much", "no"});
}

TEST_CASE("Any word can be coded, by finding or by header, in any case") {
  const auto* const cells = "12|none|None|30|tiny|not done";
  CHECK(numbers_in(column("Solid part diameter", cells)) == Numbers{12, gap, gap, 30, gap, gap});
  for (const std::string name : {"solid_diameter", "Solid part diameter"}) {
    const auto coding =
        R"("codings": {")" + name + R"(": {"none": 0, "tiny": "0.2 cm", "30": ""}})";
    CHECK(numbers_in(column("Solid part diameter", cells, coding)) ==
          Numbers{12, 0, 0, gap, 2, gap});
  }
  CHECK(numbers_in(column("CRP", "12 normal 30 ND", R"("codings": {"CRP": {"normal": 2.5}})")) ==
        Numbers{12, 2.5, 30, gap});
}

TEST_CASE("Measurements that are mostly a word are still measurements, and the word is named") {
  const auto cohort =
      column("Solid part diameter", "none none none none none none none none 12 20 31 44 25 9 -5");
  CHECK_FALSE(cohort.numbers(0).remarks.of_words());
  CHECK(numbers_in(cohort).back() == gap);
  CHECK(gate_of(cohort).cautions().at(0).message.contains("in 9 rows, such as “none”."));
  CHECK(column("Stage", "1 2 3A 3A 3B 4B").numbers(0).remarks.of_words());
}

TEST_CASE("Coding 2 as yes does not leave 1 as yes too") {
  const auto values = [](const std::string& coding) {
    const auto cohort =
        column("Postmenopausal", "1 2 2", R"("codings": {"postmenopausal": )" + coding + "}");
    return with_gaps(cohort.recorded(built_in()).sources[0].readings.values);
  };
  CHECK(values(R"({"2": "yes"})") == Numbers{gap, 1, 1});
  CHECK(values(R"({"1": "no", "2": "yes"})") == Numbers{0, 1, 1});
  CHECK(values(R"({"2": "no"})") == Numbers{1, 0, 0});
}

TEST_CASE("A category loses what is not recorded, unless it is coded as itself") {
  const auto names = [](const std::string& recipe) {
    const auto cohort = column("Smoking", "never former Unknown current", recipe);
    return cohort.categories(0, cohort.numbers(0)).groups.names;
  };
  CHECK(names("") == Texts{"current", "former", "never"});
  CHECK(names(R"("codings": {"Smoking": {"unknown": "unknown", "former": "current"}})") ==
        Texts{"current", "never", "unknown"});
}

TEST_CASE("A cell that shows a percentage is that percentage") {
  const std::string cells = std::string{typed_number} + "50% " + typed_number + "12.345% 0";
  CHECK(numbers_in(column("Solid share of the diameter", cells)) == Numbers{50, 12.345, 0});
  CHECK(numbers_in(column("Ki-67", cells)) == Numbers{50, 12.345, 0});
  for (const bool percent : {false, true})
    CHECK(column("Risk", cells).risks(0, percent).values == Numbers{0.5, 0.12345, 0});
  CHECK(numbers_in(column("Ki-67", "50% 20% 0.3")) == Numbers{50, 20, gap});
  CHECK(numbers_in(column("Ki-67 (%)", "50% 20% 30")) == Numbers{50, 20, 30});
}

TEST_CASE("A code for missing is dropped where it stands apart") {
  const std::string albumin = "19 22.5 24 27 31 35 21 23 26 44 ";
  for (const std::string code :
       {"-99", "-9", "-1", "-999.0", "999", "9999", "888", "99 99", "999.9"}) {
    CAPTURE(code);
    const auto cohort = column("Albumin", albumin + code);
    CHECK(numbers_in(cohort).back() == gap);
    CHECK(caution_codes(cohort) == Texts{"missing_codes"});
  }
  CHECK(numbers_in(column("Platelets", "150 210 260 300 340 390 420 480 530 600 999 999")).back() ==
        gap);
  CHECK(numbers_in(column("Smoker", "0 1 1 0 9")).back() == gap);
  CHECK(numbers_in(column("Lesion diameter", "40 65 120 80 999")).back() == gap);
  CHECK(numbers_in(column("Papillations", "0 1 2 3 99")).back() == gap);
  CHECK(with_gaps(column("Risk", "0.1 0.4 0.8 -99").risks(0, false).values).back() == gap);
  CHECK(numbers_in(column("Albumin", albumin + "999", R"("codings": {"Albumin": {"999": 999}})"))
            .back() == 999);
}

TEST_CASE("A number that could be real stays, and is named if it looks like a code") {
  CHECK(caution_codes(column("Weight", "48 55 61 70 82 95 64 58 73 66 99 99")).empty());
  CHECK(caution_codes(column("Density", "-120 -40 15 60 -99 200")).empty());
  CHECK(caution_codes(column("Arm", "1 -1 1 -1 1 1")).empty());
  CHECK(caution_codes(column("Parity", "0 1 2 3 5 9")).empty());
  for (const auto& cohort :
       {column("CA19-9", "5 12 30 999 999 999 999 4200"), column("LDH", "150 400 820 999"),
        column("AFP", "1 2 3 4 5 6 7 8 10 11 999999"), column("CA125", "10 20 30 40 50 999 999")}) {
    CHECK(numbers_in(cohort).back() > 900);
    CHECK(caution_codes(cohort) == Texts{"possible_missing_codes"});
  }
}

TEST_CASE("Ordinary measurements are next to never taken for codes") {
  stats::Random random(5);
  int columns_with_a_loss = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const double scale = std::pow(10, 3 * random.uniform());
    std::string cells = "0";
    for (int row = 0; row < 60; ++row)
      cells += " " + std::to_string(std::lround(-scale * std::log(1 - random.uniform())));
    columns_with_a_loss += std::ranges::contains(numbers_in(column("X", cells)), gap) ? 1 : 0;
  }
  CHECK(columns_with_a_loss == 0);
}
