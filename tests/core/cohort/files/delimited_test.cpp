#include "cohort/files/delimited.hpp"

#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "cohort/table/sheet.hpp"
#include "stats/random.hpp"

using namespace gynrisk;
using namespace gynrisk::cohort;
using Catch::Matchers::StartsWith;

namespace {

/// The packed rows, with `|` after a cell and `/` after a row.
std::string rows_of(std::string_view text, std::optional<std::string_view> separator = {},
                    std::size_t piece = 1000) {
  DelimitedReader reader(separator);
  std::string packed;
  for (std::size_t at = 0; at < text.size(); at += piece)
    packed += reader.read(text.substr(at, piece), at + piece >= text.size());
  std::ranges::replace(packed, cell_end, '|');
  std::ranges::replace(packed, row_end, '/');
  return packed;
}

}  // namespace

TEST_CASE("Cells come back as they were written, wherever the pieces end") {
  constexpr std::array<std::string_view, 9> parts{"a", "1.5", "é", ",", ";", " ", "\"", "\n", "\t"};
  constexpr std::array<std::string_view, 4> separators{",", ";", "\t", " "};
  constexpr std::array<std::string_view, 4> line_ends{"\n", "\r\n", "\r", "\r\r\n"};
  stats::Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const auto separator = separators[random.below(4)];
    const auto line_end = line_ends[random.below(4)];
    std::string text;
    std::string expected;
    for (int at = 1; at <= 12; ++at) {
      std::string cell;
      for (auto left = random.below(4); left > 0; --left) cell += parts[random.below(9)];
      const bool is_quoted = cell.empty() || cell.find_first_of(",; \"\n\t") != std::string::npos;
      const std::string_view quote = is_quoted ? "\"" : "";
      text += quote;
      for (const char c : cell) text.append(c == '"' ? 2 : 1, c);
      text.append(quote).append(at % 3 != 0 ? separator : at < 12 ? line_end : "");
      expected += cell + (at % 3 != 0 ? "|" : "/");
    }
    CAPTURE(text);
    REQUIRE(rows_of(text, separator, 1 + random.below(20)) == expected);
  }
}

TEST_CASE("A quotation mark opens a cell only at its start, spaces aside") {
  CHECK(rows_of(R"(a, "b, c" ,5" long, said "no")", ",") == R"(a|b, c|5" long| said "no"/)");
}

TEST_CASE("Aligned columns have no empty cells") {
  CHECK(rows_of("  id   age \n   1    61\n\"a b\"   \"\"  ") == "id|age/1|61/a b|/");
}

TEST_CASE("The packing's marks in a text are spaces") {
  CHECK(rows_of("a\x1f-\x1e-\x1d,z", ",") == "a - - |z/");
}

TEST_CASE("A quotation mark that is not closed is refused by its row") {
  for (const std::size_t piece : {1, 1000}) {
    CHECK_THROWS_WITH(rows_of("a,b\n\"x\ny\",1\n2,\"z\n3,4\n", ",", piece),
                      StartsWith("Row 3 has"));
    CHECK_THROWS_WITH(rows_of("a,b\n\"x\" y,\"1\"\n", ",", piece), StartsWith("Row 2 has"));
  }
}

TEST_CASE("The separator is given, hinted at or told from the first lines") {
  CHECK(rows_of("a;b\n1,5;2,5") == "a|b/1,5|2,5/");
  CHECK(rows_of("\"a;b\",\"c\"\n\"1;5\",\"2\"") == "a;b|c/1;5|2/");
  CHECK(rows_of("\"SEP=:\",,\r\na:b,c") == "a|b,c/");
  CHECK(rows_of("sep=:\na:b,c", "comma") == "a:b|c/");
  CHECK_THROWS_WITH(rows_of("a", "::"), "“::” cannot be a separator.");
}
