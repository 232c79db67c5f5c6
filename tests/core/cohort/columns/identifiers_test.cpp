#include <catch2/catch_test_macros.hpp>
#include <set>

#include "cohort/ward.hpp"
#include "stats/random.hpp"

using namespace gynrisk;
using namespace gynrisk::cohort;
using namespace gynrisk::cohort::testing;

namespace {

std::vector<std::size_t> lines_of(const Cohort& cohort) {
  std::vector<std::size_t> lines(cohort.rows());
  for (std::size_t row = 0; row < lines.size(); ++row) lines[row] = cohort.line(row);
  return lines;
}

Cohort masses(const std::string& more) {
  return ward(
      "Hosp No;Lesion diameter;Solid part diameter;Dx\n"
      "a1;90;30;benign\nb2;40;0;benign\nA1;30;10;cancer\nb2;70;0;benign\n"
      "c3;80;0;awaiting\nc3;20;0;benign\n;50;0;benign\n;50;0;benign\nd4;99;0;benign\nd4;30;9;"
      "benign\n",
      R"("outcome": {"column": "Dx", "event": "cancer"})" + more);
}

}  // namespace

TEST_CASE("Repeated ids stop an analysis, and are only noted for scoring") {
  const auto cohort = masses("");
  CHECK(gate_of(cohort).questions().at(0).message.starts_with(
      "Ids repeat in “Hosp No”: 10 rows are of 6 patients. The id “A1” is in rows 2 and 4."));
  CHECK(gate_of(cohort, Purpose::scoring).questions().empty());
  CHECK(caution_codes(cohort, Purpose::scoring) == Texts{"repeated_ids"});
  CHECK(gate_of(masses(R"(, "id_column": "")")).questions().empty());
}

TEST_CASE("One row is kept for each patient: her first, or her worst mass") {
  using Lines = std::vector<std::size_t>;
  CHECK(lines_of(masses(R"(, "repeated_ids": "first")")) == Lines{2, 3, 6, 8, 9, 10});
  CHECK(lines_of(masses(R"(, "repeated_ids": "worst")")) == Lines{4, 5, 7, 8, 9, 11});
  const auto all = masses(R"(, "repeated_ids": "all")");
  CHECK(all.rows() == 10);
  CHECK(gate_of(all).questions().empty());
  CHECK(caution_codes(all).at(0) == "repeated_ids");
}

TEST_CASE("Ids are found by their header, and a centre's are not a patient's") {
  for (const auto* header : {"id", ".id", "MRN", "Patient ID", "pt_no", "NHS number", "SUBJECT_ID",
                             "record_id", "Study No.", "Name", "Patientennummer"}) {
    CAPTURE(header);
    CHECK(column(header, "1 2 3 4 4").repeated());
  }
  for (const auto* header : {"Centre ID", "site_id", "Sonographer ID", "Parity", "No"})
    CHECK_FALSE(column(header, "1 2 3 4 4").repeated());
  CHECK_FALSE(column("Hospital ID", "1 2 3 1 2 3 1 2 3").repeated());
  CHECK_FALSE(column("Case", "0 1 0 1").repeated());
  CHECK_FALSE(column("id", "7 007 unknown unknown").repeated());
  CHECK_FALSE(ward("MRN;Name\n1;Ann Lee\n2;Ann Lee\n3;Eva Roy\n4;Ida Fox\n").repeated());
  CHECK(column("Folio", "1 2 2", R"("id_column": "Folio")").repeated());
}

TEST_CASE("The first rows are those that a set of the ids finds") {
  stats::Random random(3);
  std::string cells = "p0";
  std::set<std::uint32_t> seen{0};
  std::vector<std::size_t> expected{2};
  for (std::size_t line = 3; line < 3000; ++line) {
    const auto id = random.below(2000);
    cells += " p" + std::to_string(id);
    if (seen.insert(id).second) expected.push_back(line);
  }
  CHECK(lines_of(column("id", cells, R"("repeated_ids": "first")")) == expected);
}
