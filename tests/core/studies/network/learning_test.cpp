#include "api/options.hpp"
#include "bayes/learning/sampling.hpp"
#include "studies/network/gevaert.hpp"
#include "studies/network/networks.hpp"
#include "studies/network/synthetic.hpp"
#include "text/strings.hpp"

using namespace gynrisk;
using namespace gynrisk::network_study;
using namespace gynrisk::network_study::testing;

namespace {

/// From lines of cells parted by semicolons. The outcome is T, and the event y.
Prepared prepared(std::string lines, const std::string& options, bool hold_out = false) {
  std::ranges::replace(lines, ';', cohort::cell_end);
  std::ranges::replace(lines, '\n', cohort::row_end);
  auto table = std::make_shared<cohort::Table>();
  table->append(lines);
  table->finish(1, ';', {});
  const auto cohort = std::make_shared<cohort::Cohort>(
      table, cohort::Choices{.outcome = "T", .events = {"y"}}, library().catalogue);
  const auto recipe =
      api::completed_recipe(parsed(R"({"network": )" + options + "}"), Texts{"network"});
  return prepare(cohort, parsed(recipe.text()), library(), hold_out);
}

std::string prior(std::string_view members_of_x) {
  return std::string(R"({"prior": )").append(json_of(pair_with(members_of_x)).text()).append("}");
}

Numbers states_of_x(const Prepared& made) {
  const auto column = made.problem.cases.column(1);
  return {column.begin(), column.end()};
}

void ignore_progress(double /*done*/) {}

}  // namespace

TEST_CASE("A cell under a limit is under a cut point there") {
  CHECK(states_of_x(prepared("T;X\ny;<10\nn;10\nn;>10\n", R"({"cuts": {"X": [10]}})")) ==
        Numbers{0, 1, 1});
  CHECK(states_of_x(prepared("T;progesterone_48h\ny;<10\nn;10\n",
                             R"({"cuts": {"progesterone_48h": [10]}})")) == Numbers{0, 1});
}

TEST_CASE("A minus sign is a state of a node that has it") {
  CHECK(states_of_x(prepared("T;X\ny;+\nn;-\nn;\n", prior(R"("states": ["-", "+"])"))) ==
        Numbers{1, 0, bayes::missing});
}

TEST_CASE("Row numbers and free text are no nodes, and stages are no measurement") {
  const Texts stages{"1", "2", "3A", "3B", "3C", "4A", "4B"};
  std::string lines = "Serial;T;Stage;Remark\n";
  for (std::size_t row = 0; row < 42; ++row) {
    const auto number = std::to_string(row);
    lines +=
        text::concat({number, row < 14 ? ";y;" : ";n;", stages[row % 7], ";seen ", number, "\n"});
  }
  const auto nodes = prepared(lines, "{}").problem.model.nodes;
  REQUIRE(nodes.size() == 2);
  CHECK(nodes[1].states == stages);
}

TEST_CASE("A column of categories under a measurement's name stands for itself") {
  const auto nodes = prepared("T;CA125\ny;raised\nn;normal\n", "{}").problem.model.nodes;
  CHECK(nodes.at(1).states == Texts{"normal", "raised"});
}

TEST_CASE("A case's risk is the same from its blanket as from the junction tree") {
  const auto model = open_network(built_in().model(teaching_network).source, library());
  const auto network = model.network();
  const auto cases = bayes::sample(network, 20, 1);
  bayes::JunctionTree tree(network);
  for (std::size_t node = 0; node < model.nodes.size(); ++node) {
    Numbers expected;
    for (std::size_t row = 0; row < cases.size(); ++row) {
      auto evidence = cases.evidence(row);
      evidence[node].reset();
      expected.push_back(tree.query(evidence).value_or(bayes::Posteriors{}).marginals.at(node)[1]);
    }
    CHECK(near(risks_of(network, {node, 1}, cases), expected));
  }
}

TEST_CASE("The outcome's codes are matched to the prior's states") {
  auto options = prior(R"("states": ["a", "b"])");
  const auto* const lines = "T;X\ny;a\nIUP;b\nfailed;b\n";
  CHECK(refusal([&] { prepared(lines, options); }).contains("Say which state"));
  options.insert(1, R"("outcome_states": {"iup": "n", "failed": "n"}, )");
  CHECK(std::ranges::equal(prepared(lines, options).problem.cases.column(0), std::vector{0, 1, 1}));
}

TEST_CASE("An update adds the cases to those that the prior is worth") {
  const auto result = update(prepared("T;X\ny;a\ny;b\nn;b\n", prior(R"("states": ["a", "b"])")));
  const auto model = read_network_model(parsed(result.text())["network"]);
  CHECK(near(model.nodes[0].table, {5.0 / 13, 8.0 / 13}));
  CHECK(near(model.nodes[1].table, {3.7 / 5, 1.3 / 5, 1.4 / 8, 6.6 / 8}));
}

TEST_CASE("The threshold is a short decimal between the risks that it parts") {
  CHECK(youden_threshold(
            {Numbers{0.1, 0.121, 0.127, 0.4}, std::vector<std::uint8_t>{0, 0, 1, 1}}) == 0.124);
}

TEST_CASE("Learning and the study find the edge, with gaps and all") {
  const auto* const measured = R"("states": ["low", "high"], "cuts": [5])";
  const auto drawn = synthetic_rows(pair_with(measured), *library().catalogue, 200, 1);
  std::string lines;
  for (const auto& row : parsed(drawn.text()).items())
    lines += row.texts()[0] + ";" + row.texts()[1] + "\n";
  lines += "y;\nn;\n";
  const auto edges_in = [](const text::JsonCursor& result) {
    return bayes::edges_of(bayes::structure_of(read_network_model(result["network"]).network()))
        .size();
  };
  CHECK(edges_in(parsed(learn(prepared(lines, "{}"), {}, ignore_progress).text())) == 1);

  const auto study = prepared(lines, prior(measured), true);
  auto aucs = run_split(study.problem, 0);
  for (const double auc : run_split(study.problem, 1)) aucs.push_back(auc);
  const auto result = parsed(conclude(study, aucs, parsed(R"("X")"), ignore_progress).text());
  CHECK(edges_in(result) == 1);
  CHECK(result["n"].number() + result["held_out"]["n"].number() == 202);
  // Sensitivity 0.9 and specificity 0.8 make an AUC of 0.85.
  CHECK(std::abs(result["held_out"]["auc"]["value"].number() - 0.85) < 0.12);
  CHECK(result["m1"]["delong"]);
}
