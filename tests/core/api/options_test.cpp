#include "api/options.hpp"

#include <catch2/catch_test_macros.hpp>

#include "refusal.hpp"

using namespace gynrisk;

namespace {

std::string completed(std::string_view operation, const std::string& request) {
  return std::string(
      api::completed_request(operation, text::Document(request, "invalid_recipe").root()).text());
}

/// A member of the completed recipe's section, as JSON.
std::string option(const std::string& section, const std::string& given, std::string_view key) {
  const std::string operation = section == "network" ? "network.learn.plan" : section + ".plan";
  const text::Document made(
      completed(operation, R"({"recipe": {")" + section + R"(": )" + given + "}}"), "invalid_test");
  return made.root()["recipe"][section][key].json();
}

std::string message(std::string_view operation, const std::string& recipe) {
  try {
    completed(operation, R"({"recipe": )" + recipe + "}");
  } catch (const OptionError& error) {
    return api::labelled_message(operation, error);
  }
  return "not refused";
}

}  // namespace

TEST_CASE("A default gives way to the method's, and that to the user's value") {
  CHECK(option("develop", "{}", "repeats") == "1");
  CHECK(option("develop", "null", "repeats") == "1");
  CHECK(option("develop", R"({"method": "li"})", "repeats") == "3");
  CHECK(option("develop", R"({"method": "li", "repeats": 7})", "repeats") == "7");
  CHECK(option("develop", R"({"method": "giannella", "halves": false})", "halves") == "false");
  CHECK(option("develop", "{}", "screen") == "null");
}

TEST_CASE("The entries of a list get their defaults, and an empty list stays one") {
  CHECK(option("develop", R"({"predictors": ["a", {"column": "b"}]})", "predictors") ==
        R"(["a",{"column":"b","as":"automatic","knots":4,"forced":false}])");
  CHECK(option("develop", R"({"predictors": []})", "predictors") == "[]");
}

TEST_CASE("What is no option passes through unchanged") {
  CHECK(completed("auc.merge", R"({"job": 3, "x": ["", null, 0.1]})") ==
        R"({"bootstrap":0,"seed":1,"job":3,"x":["",null,0.1]})");
  CHECK(completed("table.score", R"({"recipe": {"id_column": "", "columns": {"age": ""}}})") ==
        R"({"recipe":{"columns":{"age":""},"id_column":"","seed":1}})");
}

TEST_CASE("A refusal has the option's label, its rule and the value") {
  CHECK(message("validate", R"({"validate": {"specificity": 1}})") ==
        "“Fixed specificity” must be a number above 0% and below 100%, not 100%.");
  CHECK(message("develop", R"({"develop": {"criterion": "bogus"}})") ==
        "“Select by” must be “p” or “aic”, not “bogus”.");
  CHECK(message("develop", R"({"develop": {"markers": [{"column": "Age", "knots": 2.5}]}})") ==
        "“Knots” of “Age” must be a whole number from 3 to 7, not 2.5.");
  CHECK(message("develop", R"({"develop": {"bands": [0.5, 0.5]}})") ==
        "“Risk bands start at” must rise from each number to the next.");
  CHECK(message("develop", R"({"develop": {"interactions": [["a"]]}})") ==
        "“Interactions” must each have 2 entries.");
  CHECK(message("network.learn", R"({"network": {"cuts": {"Age": [1, "x"]}}})") ==
        "“Cut points” of “Age” must each be a number, not “x”.");
  CHECK(message("table.score", R"({"keep": [{"from": 1}]})") == "“Column” is missing.");
}

TEST_CASE("An option that cannot go with another is refused only where it was given") {
  CHECK(message("network.learn", R"({"network": {"prior_weight": 5}})") ==
        "“Cases that the prior is worth” needs a prior network.");
  CHECK(message("network.learn", R"({"network": {"prior": {}, "bins": 3}})")
            .starts_with("“Quantile bins” cannot go with a prior network"));
  CHECK(option("network", R"({"prior": {}})", "prior_weight") == "10");
  CHECK(option("develop", R"({"method": "li", "markers": []})", "markers") == "[]");
}

TEST_CASE("A mistake in one section does not stop another's work") {
  CHECK(message("validate", R"({"develop": {"folds": -1}})") == "not refused");
}

TEST_CASE("A misspelt key is refused") {
  CHECK(testing::refusal([] {
          option("validate", R"({"boostrap": 1})", "bootstrap");
        }).starts_with("invalid_recipe: “boostrap” is not an option."));
}
