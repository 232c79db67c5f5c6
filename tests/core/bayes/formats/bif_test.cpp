#include "reading.hpp"

using namespace gynrisk::bayes::testing;

namespace {

/// A file that lacks only the table of B, which starts on line 4.
std::string bif_with(const std::string& table) {
  return "variable A { type discrete [ 2 ] { y, n }; }\n"
         "variable B { type discrete [ 2 ] { y, n }; }\n"
         "probability ( A ) { table 0.3, 0.7; }\n"
         "probability ( B | A ) {" +
         table + "}";
}

}  // namespace

TEST_CASE("BIF rows are found by name, by default, or in a flat table by state") {
  for (const auto* table : {"(n) 0.2, 0.8; (y) 0.9, 0.1;", "default .2 8e-1; (y) +0.9 0.1;",
                            "table 0.9 0.2 /* B = n */ 0.1 0.8; // end\n"}) {
    check_table(last_node(bif_with(table)), {0.9, 0.1, 0.2, 0.8});
  }
}

TEST_CASE("BIF names may be quoted, hold signs or spaces, and be used before they are declared") {
  const auto node = last_node(R"(network "x" { property "}"; }
    probability ("B 2" A) { (low risk) 1 0 0; (>=7.5) 0 0 1; }
    probability (A) { table 1 0; }
    variable A { type discrete[2] { low risk, >=7.5 }; property position = (1, 2); }
    variable "B 2" { type discrete[3] { "a,b" 5-12 Asy/Patch }; })");
  CHECK(node.name == "B 2");
  CHECK(node.states == Names{"a,b", "5-12", "Asy/Patch"});
  check_table(node, {1, 0, 0, 0, 0, 1});
}

TEST_CASE("A row within a thousandth of 1 is normalised") {
  check_table(last_node(bif_with("default 0.333 0.666;")), {1. / 3, 2. / 3, 1. / 3, 2. / 3});
  CHECK(cause(bif_with("(y) 1 0;\n(n) 0.333 0.665;")) ==
        "Line 5: a row of “B” sums to 0.998, not to 1.");
}

TEST_CASE("A wrong BIF table is refused with its line and cause") {
  CHECK(cause(bif_with("\r\ntable -1 -1 -1 -1;")) ==
        "Line 5: the table of “B” holds -1, which is not a probability.");
  CHECK(cause(bif_with("\r(y) nan 1;")) == "Line 5: expected a number, but found “nan”.");
  CHECK(cause(bif_with("(y) 1e999 1;")) == "Line 4: expected a number, but found “1e999”.");
  CHECK(cause(bif_with("(y) 0,5 0,5;")) ==
        "Line 4: “B” needs 2 probabilities in a row, but has 4.");
  CHECK(cause(bif_with("(y) 1 0;")) == "Line 4: “B” has no row for “n”.");
  CHECK(cause(bif_with("(y) 1 0; (y) 0 1;")) == "Line 4: a row of “B” is given twice.");
  CHECK(cause(bif_with("(maybe) 1 0;")) == "Line 4: “A” has no state “maybe”.");
  CHECK(cause(bif_with("(y, n) 1 0;")) == "Line 4: a row must name one state of each parent.");
  CHECK(cause(bif_with("")) == "Line 4: “B” has no table of probabilities.");
  CHECK(cause(bif_with("/* ")) == "Line 4: a comment is never closed.");
  CHECK(cause(bif_with("default 1 0; } probability (B) {")) == "Line 4: “B” has a second table.");
}

TEST_CASE("A wrong BIF graph is refused with its line and cause") {
  const std::string a = "variable A { type discrete [1] { x }; }\n";
  CHECK(cause(a + a) == "Line 2: “A” is declared twice.");
  CHECK(cause(a + "probability (A | C) {}") == "Line 2: no node “C” is declared.");
  CHECK(cause(a + "probability (A | A) { table 1; }") ==
        "Line 2: Node \"A\": it is on the cycle A -> A.");
  CHECK(cause("variable A { type discrete [2] { x, x }; }") ==
        "Line 1: “A” has the state “x” twice.");
  CHECK(cause("variable A { type discrete [3] { x, y }; }") ==
        "Line 1: “A” lists 2 states, which is not the number that it declares.");
}

TEST_CASE("bnlearn's states keep their square brackets") {
  const auto node = last_node(R"(variable A { type discrete[2] { [1_5], _5_9] }; }
    variable B { type discrete [ 2 ] { y, n }; } probability ( A ) { table 0.5, 0.5; }
    probability ( B | A ) { (_5_9]) 0.2, 0.8; ([1_5]) 0.9, 0.1; })");
  check_table(node, {0.9, 0.1, 0.2, 0.8});
}
