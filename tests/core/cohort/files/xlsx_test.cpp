#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "cohort/files/xlsx_cells.hpp"
#include "cohort/files/xlsx_rows.hpp"

using namespace gynrisk::cohort;
using Catch::Matchers::ContainsSubstring;

namespace {

std::string xml_of(Cell cell) {
  std::string packed;
  pack_cell(packed, cell);
  packed.back() = row_end;
  std::string xml;
  add_xlsx_rows(packed, 6, 7, xml);
  return xml;
}

}  // namespace

TEST_CASE("A typed cell is written as the number that a workbook holds") {
  const auto expect = [](std::string_view text, const std::string& rest) {
    CHECK(xml_of({text, true}) == R"(<row r="7"><c r="A7")" + rest + "</c></row>");
  };
  expect("-1.5e-7", "><v>-1.5e-7</v>");
  expect("7%", R"( s="1"><v>0.07</v>)");
  expect("-2.5e+21%", R"( s="1"><v>-2.5e+19</v>)");
  expect("6.5 cm", R"( s="3"><v>6.5</v>)");
  expect("1900-03-01", R"( s="4"><v>61</v>)");
  expect("2000-01-01T18:00:00", R"( s="5"><v>36526.75</v>)");
  expect("36:00:00", R"( s="6"><v>1.5</v>)");
  expect("1900-02-28", R"( t="inlineStr"><is><t>1900-02-28</t></is>)");
  expect("-01:00:00", R"( t="inlineStr"><is><t>-01:00:00</t></is>)");
}

TEST_CASE("Text is escaped for XML and for Excel") {
  CHECK(xlsx_escaped("<é&\a_x0041_ a_b\uFFFF\n") == "&#60;é&#38;_x0007__x005F_x0041_ a_b_xFFFF_\n");
  CHECK_THAT(xml_of({" 1"}), ContainsSubstring(R"(<t xml:space="preserve"> 1</t>)"));
}

TEST_CASE("A piece from the middle of a sheet goes on counting its rows") {
  const auto read = read_xlsx_cells(
      {R"(<row hidden="1"><c r="C1"><v>1</v></c><c t="str"><f>A1</f><v>a<![CDATA[<b]]></v></c></row>)",
       false, false},
      40);
  REQUIRE(read.cells.size() == 2);
  CHECK(read.cells[1].line == 41);
  CHECK(read.cells[1].column == 3);
  CHECK(read.hidden_lines == std::vector{41});
  CHECK(read.texts == std::string("1") + cell_end + "a<b" + cell_end + "A1" + cell_end);
}

TEST_CASE("XML that is unfinished or nested without end is refused") {
  CHECK_THROWS_WITH(read_xlsx_texts({"<sst><si><t>a</t>", true, true}),
                    ContainsSubstring("not well formed"));
  std::string deep;
  for (int level = 0; level < 5000; ++level) deep += "<r>";
  CHECK_THROWS_WITH(read_xlsx_texts({deep, true, true}), ContainsSubstring("too deeply"));
}
