#include <catch2/catch_test_macros.hpp>

#include "cohort/ward.hpp"
#include "refusal.hpp"

using namespace gynrisk;
using namespace gynrisk::cohort;
using namespace gynrisk::cohort::testing;

namespace {

Cohort with_outcome(std::string_view cells, const std::string& lists) {
  return column("Dx", cells, R"("outcome": {"column": "Dx", )" + lists + "}");
}

/// A letter a row: Event, No event, Unknown, or ? where the user is asked.
std::string meanings(std::string_view cells, const std::string& lists) {
  const auto cohort = with_outcome(cells, lists);
  std::string letters;
  for (const auto code : cohort.outcome_groups().codes) {
    const auto meaning = code == Groups::none ? Outcome::unknown : cohort.outcome_meanings()[code];
    letters += meaning ? "NEU"[static_cast<int>(*meaning)] : '?';
  }
  return letters;
}

constexpr auto cancer = R"("event": "cancer")";

}  // namespace

TEST_CASE("A value that says the outcome is not known is never no event") {
  for (const std::string value : {"UNK",
                                  "NASK",
                                  "NI",
                                  "unknown",
                                  "N/A",
                                  "n.k.",
                                  "Awaiting",
                                  "awaiting histology",
                                  "No surgery",
                                  "Histology pending",
                                  "no surgery yet",
                                  "not operated",
                                  "Lost to follow-up",
                                  "LTFU",
                                  "TBC",
                                  "patient declined surgery",
                                  "inconclusive",
                                  "Not available",
                                  "keine OP",
                                  "Histologie steht aus",
                                  "Perdue de vue",
                                  "inconnue",
                                  "sin cirugía",
                                  "Неизвестно",
                                  "999",
                                  "-99"}) {
    CAPTURE(value);
    CHECK(meanings("cancer|cyst|" + value, cancer) == "ENU");
  }
}

TEST_CASE("A value that may or may not say so is asked about") {
  for (const std::string value : {"?dermoid", "carcinoma of unknown primary", "probably benign",
                                  "no surgery, benign at follow-up", "conservative management"}) {
    CAPTURE(value);
    CHECK(meanings("cancer|cyst|" + value, cancer) == "EN?");
  }
  CHECK(meanings("1 0 moved 9 99 2", R"("event": 1)") == "EN??UN");
  CHECK(meanings("yes no maybe", R"("event": "yes")") == "EN?");
}

TEST_CASE("Ordinary diagnoses and codes are no event") {
  CHECK(meanings("cancer|Dermoid|No malignancy|not malignant|Normal|No|0", cancer) == "ENNNNNN");
  CHECK(meanings("1 -1", R"("event": 1)") == "EN");
  CHECK(meanings("1 60 120 99", R"("event": 1)") == "ENNN");
}

TEST_CASE("The user's lists come first, and with all three a new value is asked about") {
  const auto* const lists =
      R"("event": ["cancer", "unk"], "no_event": ["Cyst", "no surgery"], "unknown": ["other"])";
  CHECK(meanings("cancer|UNK|cyst|No surgery|other|fibroma|awaiting", lists) == "EENNU?U");
  const auto cohort = with_outcome("cancer cyst fibroma", lists);
  CHECK(gate_of(cohort).questions().at(0).values == Texts{"fibroma"});
  CHECK(gate_of(cohort, Purpose::scoring).questions().empty());
}

TEST_CASE("Rows without a known outcome are counted first") {
  const auto cohort = with_outcome("cancer cyst UNK unk - cyst", cancer);
  CHECK(cohort.tally().unknown == 3);
  CHECK(gate_of(cohort).cautions().at(0).message ==
        "The outcome is not known in 3 rows, which are left out: “UNK” (2) and blank (1).");
}

TEST_CASE("A named value that does not occur is a note, unless none does") {
  const auto cohort = ward("Dx;Site\ncancer;A\ncyst;A\nsarcoma;B\n", R"(
      "outcome": {"column": "Dx", "event": ["cancer", "sarcoma"]},
      "keep": [{"column": "Site", "values": ["A", "C"]}])");
  require_outcome(cohort);
  CHECK(cohort.rows() == 2);
  CHECK(caution_codes(cohort) == Texts{"absent_value", "absent_value"});
  CHECK(gynrisk::testing::refusal([] {
          require_outcome(with_outcome("cyst carcinoma", cancer));
        }) == "unknown_value: No row has “cancer” in “Dx”. It has “carcinoma” and “cyst”.");
}

TEST_CASE("A range of ages keeps no age of -99") {
  CHECK(column("Age", "30 -99 60", R"("keep": [{"column": "Age", "to": 50}])").rows() == 1);
}
