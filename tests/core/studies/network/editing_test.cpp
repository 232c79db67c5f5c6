#include "studies/network/editing.hpp"

#include "studies/network/networks.hpp"

using namespace gynrisk::network_study;
using namespace gynrisk::network_study::testing;

namespace {

NetworkModel after(std::initializer_list<std::string_view> edits) {
  auto model = pair_with(R"("states": ["a", "b"])");
  for (const auto edit : edits) model = edited(model, parsed(edit), *library().catalogue);
  return model;
}

}  // namespace

TEST_CASE("A new parent repeats rows, and a lost one averages them") {
  const auto* const node = R"({"kind": "add_node", "name": "Z"})";
  const auto* const edge = R"({"kind": "add_edge", "from": "Z", "to": "X"})";
  CHECK(near(after({node, edge}).nodes[1].table, {0.9, 0.1, 0.9, 0.1, 0.2, 0.8, 0.2, 0.8}));
  const auto left = after({R"({"kind": "edge_probabilities", "drawn": 0.9})", node, edge,
                           R"({"kind": "remove_node", "node": "T"})"});
  CHECK(near(left.nodes[0].table, {0.55, 0.45, 0.55, 0.45}));
  CHECK(left.nodes[0].parents == std::vector<std::size_t>{1});
  CHECK(left.edge_probabilities.size() == 4);
}

TEST_CASE("States keep their numbers when they move, and a new one gets an even share") {
  const auto model = after({R"({"kind": "states", "node": "T", "states": ["n", "new", "y"]})"});
  CHECK(near(model.nodes[0].table, {0.7 / 1.5, 0.5 / 1.5, 0.3 / 1.5}));
  CHECK(near(model.nodes[1].table, {0.2, 0.8, 0.55, 0.45, 0.9, 0.1}));
  CHECK(model.event == 2);
}

TEST_CASE("A pasted table may reorder its columns, and one cut short is refused") {
  const std::string text = R"(T\tb\ta\r\ny\t25%\t75%\r\nn\t0,5\t0,5)";
  const auto paste = [&](std::size_t length) {
    return after(
        {R"({"kind": "table", "node": "X", "text": ")" + text.substr(0, length) + R"("})"});
  };
  CHECK(near(paste(text.size()).nodes[1].table, {0.75, 0.25, 0.5, 0.5}));
  for (std::size_t length = 0; length < text.size(); ++length)
    CHECK(refusal([&] { paste(length); }) != "not refused");
}

TEST_CASE("A refusal names its cause") {
  const auto cause = [](std::string_view edit) { return refusal([&] { after({edit}); }); };
  CHECK(cause(R"({"kind": "add_edge", "from": "X", "to": "T"})").contains("cycle"));
  CHECK(cause(R"({"kind": "rename_node", "node": "X", "name": ""})").contains("cannot be empty"));
  CHECK(cause(R"({"kind": "threshold", "threshold": 1.5})").contains("0% to 100%"));
  CHECK(cause(R"({"kind": "cuts", "node": "X", "cuts": [2, 1]})").contains("above the one before"));
}

TEST_CASE("Typed probabilities are kept as they are, unless they are to be normalised") {
  const auto table = [](const std::string& row, const std::string& more = "") {
    return after({R"({"kind": "table", "node": "T", "text": ")" + row + "\"" + more + "}"})
        .nodes[0]
        .table;
  };
  CHECK(table(R"(0.51\t0.49)") == Numbers{0.51, 0.49});
  CHECK(table(R"(7.7 %\t92,3%)") == Numbers{0.077, 0.923});
  CHECK(table(R"(1/3\t2 / 3)") == Numbers{1.0 / 3, 2.0 / 3});
  CHECK(refusal([&] { table(R"(0.51\t0.495)"); }).contains("sums to 1.005"));
  for (const std::string cell : {"1/0", "<0.5", "1/2/1"})
    CHECK(refusal([&] { table(cell + R"(\t0.5)"); }).contains("is not a probability"));
  CHECK(table(R"(3\t1)", R"(, "normalise": true)") == Numbers{0.75, 0.25});
}

TEST_CASE("States and cut points are typed with commas, and a doubtful comma is asked about") {
  const auto node = [](const std::string& kind, const std::string& text) {
    return after(
               {R"({"node": "X", "kind": ")" + kind + R"(", ")" + kind + R"(": ")" + text + "\"}"})
        .nodes[1];
  };
  CHECK(node("states", "low,medium, high").states == Texts{"low", "medium", "high"});
  CHECK(node("states", "(0,35],>35").states == Texts{"(0,35]", ">35"});
  CHECK(node("states", "yes, much; no").states == Texts{"yes, much", "no"});
  const std::vector<std::pair<std::string, Numbers>> lists{{"5,10", {5, 10}},
                                                           {"50,100", {50, 100}},
                                                           {"1,2,3", {1, 2, 3}},
                                                           {"0.8,1.66", {0.8, 1.66}},
                                                           {"0,8", {0.8}},
                                                           {"35,5", {35.5}},
                                                           {"1,05", {1.05}},
                                                           {"0,8; 1,66", {0.8, 1.66}},
                                                           {"0,8, 1,66", {0.8, 1.66}}};
  for (const auto& [text, cuts] : lists) CHECK(node("cuts", text).cuts == cuts);
  for (const auto* text : {"1,66", "25,35", "1,500"})
    CHECK(refusal([&] { node("cuts", text); }).contains("one cut point or two"));
}

TEST_CASE(
    "A threshold, its performance and the counts outlast every edit that leaves the numbers") {
  auto learned = pair_with(R"("states": ["a", "b"], "support": [[1, 30], [1, 70]])");
  learned.decision = {0.2, gynrisk::text::Json::verbatim(R"([{"source":"Ours","auc":0.8}])")};
  const auto after_all = [&](std::initializer_list<std::string_view> edits) {
    auto model = learned;
    for (const auto edit : edits)
      model = open_network(
          model_file_of(edited(model, parsed(edit), *library().catalogue), library()), library());
    return model;
  };
  const auto* const other_event = R"({"kind": "target", "node": "T", "event": "n"})";
  CHECK(!after_all({other_event}).decision.threshold);
  const auto back = after_all(
      {other_event, R"({"kind": "target", "node": "T", "event": "y"})",
       R"({"kind": "target", "node": "X"})", R"({"kind": "rename_node", "node": "T", "name": "U"})",
       R"({"kind": "states", "node": "U", "states": "yes, no"})",
       R"({"kind": "target", "node": "U"})", R"({"kind": "threshold", "threshold": "1/3"})",
       R"({"kind": "threshold", "threshold": "20%"})"});
  CHECK(back.event == 0);
  CHECK(back.decision.threshold == 0.2);
  CHECK(parsed(back.decision.performance.text()).items().size() == 1);
  CHECK(back.nodes[1].support.size() == 2);

  const auto changed =
      after_all({other_event, R"({"kind": "table", "node": "T", "text": "0.4 0.6"})",
                 R"({"kind": "target", "node": "T", "event": "y"})"});
  CHECK(changed.decision.threshold == 0.2);
  CHECK(changed.decision.performance.text() == "null");
}
