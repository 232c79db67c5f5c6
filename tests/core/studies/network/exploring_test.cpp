#include "studies/network/networks.hpp"

using namespace gynrisk::network_study;
using namespace gynrisk::network_study::testing;

TEST_CASE("A limit is on the side of a cut point that it names") {
  const auto model = pair_with(R"("states": ["low", "high"], "cuts": [0.8])");
  CHECK(near({risk_of(model, R"({"X": "<0.8"})"), risk_of(model, R"({"X": "0,8"})"),
              risk_of(model, R"({"X": ">0.8"})"), risk_of(model, R"({"X": 0.7999999999999999})"),
              risk_of(model, R"({"X": "NA"})")},
             {given_first, given_second, given_second, given_second, 0.3}));
  CHECK(refusal([&] { risk_of(model, R"({"X": "much"})"); }).contains("is not a number"));
}

TEST_CASE("The look-up table is Bayes' rule for each state of the blanket") {
  const Explorer explorer(pair_with(R"("states": ["a", "b"])"), library().catalogue);
  CHECK(near(parsed(explorer.look_up().text())["risks"].numbers(), {given_first, given_second}));
  CHECK(parsed(explorer.explore(parsed("{}")).text())["blanket"].numbers() == Numbers{1});
}
