#include "bayes/inference/networks.hpp"
#include "reading.hpp"
#include "round_trip.hpp"

using namespace gynrisk::bayes;
using namespace gynrisk::bayes::testing;

TEST_CASE("Random networks survive every format") {
  Random random(7);
  for (int trial = 0; trial < 12; ++trial) {
    const Network network = random_network(random, trial % 2 == 0 ? 0 : 1e-300);
    for (const Format format : all_formats) CHECK(survives(network, format));
  }
}

TEST_CASE("Awkward names survive every format") {
  const Names awkward{"(0,35]", ">35", "gt_35", "≥ 1.66", " x ", "a\"b\\", "%41~42", "table",
                      "node",   "<&>", "a\nb",  "//",     "-1",  "é",      "è",      ""};
  std::vector<Node> nodes{{"Größe", awkward, {}, std::vector(16, 0.0625)},
                          {"order", {"3", "1", "2"}, {}, {0.2, 0.3, 0.5}},
                          {"lone", {"only"}, {}, {1}}};
  for (const std::string& name : awkward) {
    nodes.push_back({name, {"x"}, {0}, std::vector(16, 1.0)});
  }
  for (const Format format : all_formats) CHECK(survives(Network(nodes), format));
}

TEST_CASE("Other tools are given identifiers that can still be read") {
  const Network network({{"hCG ratio", {"< 0.8", "≥ 0.8", "-1"}, {}, {0.2, 0.3, 0.5}}});
  const std::string bif = write_network(network, Format::bif);
  CHECK(bif.contains("variable hCG_ratio {"));
  CHECK(bif.contains("{ lt_0_8, ge_0_8, minus_1 }"));
}

TEST_CASE("The format is told from the text") {
  const Network network(sketch("A: 0.3"));
  for (const Format format : all_formats) {
    CHECK(read_network("\ufeff\r\n" + write_network(network, format)).format == format);
  }
  CHECK(cause("") ==
        "Line 1: expected a network in BIF, Hugin NET, XDSL or XMLBIF, but the file ends.");
  CHECK(cause("\nage;CA125").starts_with("Line 2: expected a network in BIF"));
  CHECK(cause("<html/>").ends_with("but this starts with “html”."));
  CHECK(cause({"\x1f\x8b\x08\0", 4}).contains("unpack the file"));
  CHECK(cause("network x {}") == "Line 1: the network has no nodes.");
}

TEST_CASE("Limits are met before memory is spent") {
  std::string huge;
  std::string parents;
  for (int node = 0; node < 33; ++node) {
    huge += "variable v" + std::to_string(node) + " { type discrete [4] { a b c d }; } ";
    if (node > 0) parents += " v" + std::to_string(node);
  }
  CHECK(cause(huge + "\nprobability (v0 |" + parents + ") { default 1 0 0 0; }") ==
        "network_too_large: Line 2: a network file may have at most 4000000 probabilities.");
  CHECK(
      cause("node A { states = (" + repeated("a ", 1001) + "); }").contains("at most 1000 states"));
  for (const auto* level :
       {"<a>", "<a><!-- </a> -->", "<a b='/>'>", "<a><![CDATA[</a>]]>", "<a><!DOCTYPE [></a>]>"}) {
    CHECK(cause(repeated(level, 1000)).contains("at most 64 levels"));
  }
  const Network wide({{"A", numbered_states(1024), {}, std::vector(1024, 1. / 1024)}});
  CHECK(refusal([&] { write_network(wide, Format::net); }).starts_with("network_too_large"));
}

TEST_CASE("A file that is cut short is refused") {
  for (const Format format : all_formats) {
    const std::string text = write_network(Network(sketch("A: 0.3; B A: 0.9 0.2")), format);
    for (std::size_t length = 0; length + 1 < text.size(); length += 3) {
      CHECK(cause(text.substr(0, length)).starts_with("Line "));
    }
  }
}
