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
