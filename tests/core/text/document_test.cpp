#include "text/document.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "refusal.hpp"
#include "text/json.hpp"

using gynrisk::testing::refusal;
using gynrisk::text::Document;
using gynrisk::text::Json;

TEST_CASE("A refusal names the place and the cause") {
  const Document document(R"({"steps": [{"a": 1}, {"a": "x"}]})", "bad");
  const auto steps = document.root()["steps"].items();
  CHECK(steps[0]["a"].number() == 1);
  CHECK(refusal([&] { (void)steps[1]["a"].number(); }) == "bad: steps[1].a: must be a number.");
  CHECK(refusal([&] { (void)steps[0]["b"].text(); }) ==
        "bad: steps[0].b: is missing, and must be text.");
  CHECK(refusal([&] { steps[1].allow({"b"}); }) == "bad: steps[1]: “a” is not a known key.");
}

TEST_CASE("What is not JSON, repeats a key or nests too deep is refused") {
  const auto cause = [](const std::string& json) {
    return refusal([&] { Document(json, "bad"); });
  };
  CHECK(cause("{\n  \"a\": 1,\n}").ends_with("from line 3."));
  CHECK(cause("{} x").contains("not valid JSON"));
  CHECK(cause("[1e999]") == "bad: It is not valid JSON, from line 1.");
  CHECK(cause(R"({"a": 1, "a": 2})") == "bad: “a” is given twice.");
  CHECK(cause(std::string(1'000'000, '[')) == "bad: It is nested more than 48 deep.");
}

TEST_CASE("JSON is written without what does not apply") {
  Json made;
  made.set("n", 0.30000000000000004).set("whole", 3).set("no", false).set("nan", std::nan(""));
  made.set("empty", "").set("none", std::vector<double>{}).set("text", "a\"\n≥\xff");
  made.set("list", std::vector<std::optional<double>>{1.5, std::nullopt});
  CHECK(made.text() ==
        R"({"n":0.30000000000000004,"whole":3,"no":false,"text":"a\"\n≥�","list":[1.5,null]})");
}
