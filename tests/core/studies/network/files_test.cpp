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

TEST_CASE("Every format keeps a node's title, and its probabilities to the last digit") {
  using enum gynrisk::bayes::Format;
  auto model = pair_with(R"("states": ["a", "b"], "label": "Lymph node (50% \"sure\") 良")");
  model.nodes[0].table = {0.1 + 0.2, 0.7 - 1e-16};
  for (const auto format : {bif, net, xdsl, xmlbif}) {
    const auto opened = open_network(export_network(model, format), library());
    CHECK(opened.nodes[1].label == model.nodes[1].label);
    CHECK(opened.nodes[0].label.empty());
    CHECK(opened.nodes[0].table == model.nodes[0].table);
  }
}

TEST_CASE("The safety notes follow the findings, and safeguards are not doubled by saving twice") {
  auto named = pair_with(R"("states": ["a", "b"])");
  named.nodes[0].states[0] = "ectopic beats";
  CHECK(!model_file_of(named, library()).contains("pregnancy"));

  const auto file = model_file_of(
      pair_with(R"("states": ["a", "b"], "cuts": [1], "finding": "hcg_ratio")"), library());
  CHECK(file.contains("Symptoms outrank"));
  const auto again = parsed(model_file_of(open_network(file, library()), library()));
  CHECK(again["population"]["exclusions"].items().size() == 2);
}
