#include "studies/network/networks.hpp"

using namespace gynrisk::network_study;
using namespace gynrisk::network_study::testing;

TEST_CASE("States that a calculator would misread come back from a model file") {
  for (const auto* const states : {R"(["-", "+"])", R"(["NA", " a"])"}) {
    const auto model = pair_with(std::string(R"("states": )") + states);
    CHECK(open_network(model_file_of(model, library()), library()).nodes[1].states ==
          model.nodes[1].states);
  }
  CHECK(refusal([] {
          model_file_of(pair_with(R"("states": ["a", "A"])"), library());
        }).contains("cannot tell “a” from"));
}

TEST_CASE("Every format keeps the tables, and that the patients were synthetic") {
  using enum gynrisk::bayes::Format;
  auto model = pair_with(R"("states": ["< 5", "≥ 5"], "cuts": [5])");
  model.on_synthetic = true;
  for (const auto& file :
       {export_network(model, bif), export_network(model, net), export_network(model, xdsl),
        export_network(model, xmlbif), model_file_of(model, library())}) {
    const auto opened = open_network(file, library());
    CHECK(opened.on_synthetic);
    CHECK(near({risk_of(opened, R"({"X": "< 5"})")}, {given_first}));
  }
}

TEST_CASE("A measurement's unit goes with the network") {
  const auto model =
      pair_with(R"("states": ["a", "b"], "cuts": [10], "finding": "progesterone_48h")");
  CHECK(parsed(json_of(model, *library().catalogue).text())["units"]["X"].text() == "nmol/L");
}
