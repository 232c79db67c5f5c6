#include <catch2/catch_test_macros.hpp>

#include "refusal.hpp"
#include "studies/definition/author.hpp"

namespace gynrisk::definition {
namespace {

TEST_CASE("A table gives the same terms from wherever it was copied") {
  for (const auto* const pasted : {
           "term,coefficient\nintercept,-5.37\nage,0.035\nascites,1.6\n",
           "term;coefficient\r\nIntercept;-5,37\r\nAge;0,035\r\nAscites;1,6\r\n",
           "Table 2. The model\nVariable\tβ\tSE\tP\nConstant\t−5.37\t0.4\t<0.001\n"
           "Age (years)\t0.035*\t0.01\t0.002\nAscites (yes vs no)\t1.6\t0.3\t<0.001\n*P < 0.01\n",
           "Variable Coefficient SE P value\nIntercept −5.37 0.4 <0.001\nAge, years 0.035 0.01 "
           "0.002\n"
           "Presence of ascites 1.6 0.3 <0.001",
           "| Term | Estimate |\n|---|---|\n| (Intercept) | -5.37 |\n| age | 0.035 |\n| ascites | "
           "1.6 |",
           "term coefficient\nIntercept -5,37\nAge 0,035\nAscites 1,6",
       }) {
    CAPTURE(pasted);
    CHECK(Author().understood(pasted) == Lines{"-5.37: ", "0.035: age", "1.6: ascites"});
  }
}

TEST_CASE("A label's unit, logarithm, centre, power and cut point become its formula") {
  const std::initializer_list<std::pair<const char*, const char*>> cases{
      {"Age (per 10 years)", "age / 10"},
      {"Age − 50", "age - 50"},
      {"(Age - 50)²", "(age - 50) ^ 2"},
      {"I(age^2)", "age ^ 2"},
      {"Age ≥ 65 years", "age >= 65"},
      {"Lesion diameter (cm)", "lesion_diameter / 10"},
      {"Lesion diameter > 6 cm", "lesion_diameter > 60"},
      {"log₂ CA-125", "log2(ca125)"},
      {"CA-125 (per doubling)", "log2(ca125)"},
      {"ln(CA-125 + 1)", "ln(ca125 + 1)"},
      {"log10 HE4", "ln(he4) / ln(10)"},
      {"Solid part diameter (max 50 mm)", "min(solid_diameter, 50)"},
      {"min(solid_diameter, 50)", "min(solid_diameter, 50)"},
      {"Ascites (no vs yes)", "not ascites"},
      {"Age × Ascites", "age * ascites"},
      {"age:ascites", "age * ascites"},
      {"Lesion type: solid", "lesion_type == 'solid'"},
      // A built-in finding in a unit that it does not have is another finding.
      {"HE4 (ng/mL)", "HE4"},
      {"Smoker (yes/no)", "Smoker"},
  };
  for (const auto& [label, formula] : cases) {
    CAPTURE(label);
    CHECK(Author().understood(text::concat({"term\tcoefficient\n", label, "\t2\n"})) ==
          Lines{text::concat({"2: ", formula})});
  }
}

TEST_CASE("Ranges under a heading leave no gap, and their reference has no term") {
  CHECK(Author().understood("Variable\tOR\nAge (years)\t\n<40\t1.00 (ref)\n40–49\t1.5\n50–59\t2.5\n"
                            "≥60\t4\nAscites\t3\n") == Lines{"1.5: age >= 40 and age < 50",
                                                             "2.5: age >= 50 and age < 60",
                                                             "4: age >= 60", "3: ascites"});
}

TEST_CASE("A logarithm with no base is never guessed") {
  CHECK(faults_of(Author().define("term,coefficient\nlog(CA-125),1\n"))
            .at(0)
            .contains("which logarithm"));
}

TEST_CASE("A mistyped number in the first row is not taken for more of the header") {
  for (const auto* const cell : {"about 3", "n/a", "NaN", "O.5"}) {
    CAPTURE(cell);
    Author author;
    const auto reply =
        author.read(text::concat({"term,coefficient\nintercept,", cell, "\nage,1\n"}));
    CHECK(reply["terms"].items().size() + reply["left_out"].items().size() == 2);
  }
}

TEST_CASE("The user chooses between columns that could each be the model") {
  Author author;
  const auto* const pasted = "Term\tModel 1\tModel 2\nAge\t0.1\t0.2\n";
  CHECK_FALSE(author.read(pasted)["terms"]);
  const auto chosen = author.read(pasted, R"({"columns": [2]})");
  CHECK(chosen["terms"].items().at(0)["values"].texts() == Lines{"0.2"});
  CHECK_FALSE(chosen["scale"]);
  for (const auto* const header : {"Crude OR", "HR", "SE"})
    CHECK_FALSE(author.read(text::concat({"Term\t", header, "\nAge\t1.1\n"}))["terms"]);
}

TEST_CASE("A lost minus sign, and a row with no number, are pointed out") {
  Author author;
  const auto reply = author.read("Term\tβ\tOR\nShadows\t2.95\t0.052\nPain\t\t\nAge\t0.1\t1.11\n");
  REQUIRE(reply["notes"].texts().size() == 1);
  CHECK(reply["notes"].texts()[0].contains("“Shadows”"));
  CHECK(reply["left_out"].texts() == Lines{"Pain"});
}

TEST_CASE("What is no table of a model is refused with the cause") {
  const auto cause = [](const std::string& pasted) {
    return testing::refusal([&] { Author().read(pasted); });
  };
  CHECK(cause("").contains("No numbers were found"));
  CHECK(cause("Dear colleague, the table is attached.").contains("No numbers were found"));
  CHECK(cause(std::string(200'001, 'x')).contains("too long"));
  std::string patients;
  for (int row = 0; row < 601; ++row) patients += "Name,55\n";
  CHECK(cause(patients).contains("table of patients"));
}

}  // namespace
}  // namespace gynrisk::definition
