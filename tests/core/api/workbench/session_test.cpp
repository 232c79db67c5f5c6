#include "api/workbench/session.hpp"

#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <deque>

#include "stats/random.hpp"
#include "stats/reference.hpp"

namespace gynrisk::workbench {
namespace {

using stats::Numbers;
using text::Json;
using text::JsonCursor;

/// A session with one table, asked as a worker would ask it.
class Bench {
 public:
  /// Takes lines of cells parted by semicolons.
  JsonCursor open(std::string table) {
    std::ranges::replace(table, ';', cohort::cell_end);
    std::ranges::replace(table, '\n', cohort::row_end);
    ask("table.close");
    return ask("table.finish", Json().set("separator", ";"), table);
  }

  /// The whole reply, with its `value` or its `error`.
  JsonCursor ask(std::string_view operation, Json request = {}, std::string_view input = {}) {
    const auto reply =
        session_.respond(operation, request.set("table", 1).text(), input, output, [](double) {});
    return replies_.emplace_back(reply, "invalid_reply").root();
  }

  JsonCursor validate(const Json& request) {
    const JsonCursor plan = ask("validate.plan", request);
    if (plan["error"]) return plan;
    const auto planned = output;
    std::string parts;
    if (const double units = plan["value"]["units"].number(); units > 0) {
      ask("validate.run", Json().set("first", 0).set("last", units), planned);
      parts = output;
    }
    return ask("validate.merge", request, parts);
  }

  std::string output;

 private:
  Session session_;
  std::deque<text::Document> replies_;
};

Json with(std::string_view recipe) { return Json().set("recipe", Json::verbatim(recipe)); }

Numbers parts_of(std::initializer_list<JsonCursor> estimates) {
  Numbers all;
  for (const auto& estimate : estimates) {
    for (const auto* const key : {"value", "se", "low", "high"})
      all.push_back(estimate[key].number());
  }
  return all;
}

std::string table_of(const stats::Cohort& cohort) {
  std::string table = "y;first;second\n";
  for (std::size_t row = 0; row < cohort.outcomes.size(); ++row) {
    for (const double value : {double(cohort.outcomes[row]), cohort.first[row], cohort.second[row]})
      table.append(Json(value).text()).push_back(';');
    table.back() = '\n';
  }
  return table;
}

TEST_CASE("a validation and a recalibration give R's figures") {
  Bench bench;
  REQUIRE(bench.ask("model.add", {}, R"({"format": 1, "id": "given", "version": "1.0.0",
      "name": "Given", "summary": "The risk in a column.", "evidence": "published",
      "event": "the event", "citation": "None.", "checked": "A test.",
      "population": {"description": "Anyone."},
      "findings": [{"id": "first", "possible": {"from": 0, "to": 1}}],
      "result": {"risk": "first"}})")["value"]);
  const auto request = with(R"({"outcome": {"column": "y", "event": "1"},
      "predictors": [{"model": "given"}, {"risk": "second"}], "validate": {"bootstrap": 20}})");
  for (const auto& cohort : stats::cohorts()) {
    if (cohort.name != "ties" && cohort.name != "few_events") continue;
    bench.open(table_of(cohort));
    const JsonCursor result = bench.validate(request)["value"];
    const JsonCursor first = result["predictors"].items().at(0);
    const JsonCursor pair = result["comparisons"].items().at(0);
    cohort.check("delong", parts_of({first["delong"]}));
    cohort.check("delong_test", {pair["z"].number(), pair["p"].number()});
    cohort.check("brier", {first["brier"].number()});

    const auto refit = [&](const char* method) {
      return bench.ask("validate.recalibrate",
                       Json(request).set("predictor", "given").set("method", method))["value"];
    };
    cohort.check("in_the_large", parts_of({refit("intercept")["intercept"]}));
    const JsonCursor made = refit("slope");
    cohort.check("line", parts_of({made["intercept"], made["slope"]}));
    // A later cohort's model is numbered, since the first has the id.
    const auto id = bench.ask("model.add", {}, made["file"].json())["value"].text();
    CHECK(id.starts_with("given-local"));
  }
}

TEST_CASE("a ragged table under a title is scored, with a reason for each row that is not") {
  Bench bench;
  const JsonCursor layout = bench.open(
      "Ward 4\n\nAge;CA-125;HE4;Note\n50;32,0;64;x\n50;32\n\n50;lots;64;\nAge;CA-125;HE4;Note\n");
  CHECK(layout["value"]["rows"].number() == 3);
  const auto request = with(R"({"predictors": [{"model": "cph-i"}]})");
  const auto list = [&](const char* name, int last) {
    bench.ask("table.scored_list",
              Json(request).set("model", 0).set("list", name).set("first", 0).set("last", last));
    return bench.output;
  };
  // By hand: logistic(-14.0647 + 1.0649 x 6 + 0.605 x 5 + 0.2672 x 5).
  stats::check_near({std::stod(list("risk", 1))}, {0.03508}, 5e-6);
  CHECK(list("reason", 3) == R"(null,"Missing: HE4","Unreadable: CA-125")");
  bench.ask("table.scored_rows", Json(request).set("first", 0).set("last", 99));
  CHECK(std::ranges::count(bench.output, cohort::row_end) == 4);

  CHECK(bench.open("a;b\n1;2\n1;2\n1;2;3\n")["error"]["code"].text() == "invalid_table");
  CHECK(bench.open("\n")["error"]["code"].text() == "invalid_table");
}

TEST_CASE("markers take their direction from the models, whatever the outcomes") {
  Bench bench;
  bench.open("y;Age;CA-125;HE4\n0;50;900;500\n0;60;800;400\n1;40;9;30\n1;45;8;20\n1;45;-37;20\n");
  const JsonCursor result =
      bench.validate(with(R"({"outcome": {"column": "y", "event": "1"}})"))["value"];
  CHECK(result["warnings"].json().contains("faulty_values"));
  const auto found = result["predictors"].items();
  REQUIRE(found.size() == 3);
  CHECK(found[1]["name"].text() == "CA-125");
  CHECK(found[1]["n"].number() == 4);
  CHECK(found[2]["name"].text() == "HE4");
  CHECK(found[2]["auc"].number() == 0);
}

TEST_CASE("any table of odd cells gets a result or a refusal") {
  const auto cells =
      std::to_array<std::string_view>({"", " ", "1", "0", "45", "52", "1,250", "35.5", ">5000", "<",
                                       "-99", "1e999", "NA", "é", "\x1d",
                                       "\x1d"
                                       "7",
                                       "5 U/mL", "%"});
  stats::Random random(5);
  Bench bench;
  int results = 0;
  for (int trial = 0; trial < 60; ++trial) {
    std::string table = "y;Age;CA-125;HE4;Postmenopausal;g\n";
    for (auto rows = random.below(40); rows > 0; --rows) {
      table += random.below(2) == 0 ? "0" : "1";
      for (auto count = 5 - random.below(6) / 5; count > 0; --count)
        table.append(";").append(cells.at(random.below(std::uint32_t(cells.size()))));
      table += '\n';
    }
    if (bench.open(table)["error"]) continue;
    const auto request = with(R"({"outcome": {"column": "y", "event": "1"},
        "predictors": [{"model": "cph-i"}, {"marker": "HE4"}, {"marker": "Age", "low": true}],
        "validate": {"bootstrap": 5, "by": "g", "classes": "g", "errors_by": "g"}})");
    for (const JsonCursor& reply : {bench.ask("table.inspect", request), bench.validate(request)}) {
      if (reply["error"]) CHECK_FALSE(reply["error"]["message"].text().empty());
      results += int(bool(reply["value"]["predictors"]));
    }
  }
  CHECK(results >= 5);
}

}  // namespace
}  // namespace gynrisk::workbench
