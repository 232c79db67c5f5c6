#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "error.hpp"
#include "scoring/result.hpp"
#include "stats/random.hpp"
#include "studies/definition/author.hpp"

namespace gynrisk::definition {
namespace {

using text::concat;
using text::Json;

/// At 50 with ascites the log odds are 0.5, and the risk is 62.246%.
constexpr auto logistic_table = "term,coefficient\nintercept,-3\nage,0.05\nascites,1\n";

scoring::Result result_of(const text::JsonCursor& reply,
                          const std::vector<findings::Entry>& entries) {
  const auto& model = shared_engine().add_model(reply["file"].json());
  return calculate(model, findings::Examination(*model.catalogue, entries), scoring::Ranges::none);
}

std::string example_of(std::string_view findings, std::string_view risk) {
  return concat({R"("examples": [{"findings": {)", findings, R"(}, "risk": ")", risk, "\"}]"});
}

TEST_CASE("A model is checked only by an example that agrees to its last digit") {
  const auto evidence = [](std::string_view risk) {
    Author author;
    const auto example = example_of(R"("age": "50", "ascites": "yes")", risk);
    return author.define(logistic_table, example)["file"]["evidence"].text();
  };
  for (const auto* const risk : {"62.2", "62%", "62,25 %"}) CHECK(evidence(risk) == "local");
  for (const auto* const risk : {"62.3", "62.24", "63", "0.62", "6e1", "", "about 60"})
    CHECK(evidence(risk) == "unchecked");
  CHECK(Author().define(logistic_table)["file"]["evidence"].text() == "unchecked");
}

TEST_CASE("An example that proves little does not check a model") {
  Author author;
  const auto* const table = "term,coefficient\nintercept,-4.6\nascites,0.1\npain,2\n";
  const auto reply = [&](std::string_view ascites, std::string_view risk) {
    return author.define(
        table, example_of(concat({R"("pain": "no", "ascites": ")", ascites, "\""}), risk));
  };
  CHECK_FALSE(reply("yes", "1%")["checked"].flag());
  CHECK_FALSE(reply("no", "0.995%")["checked"].flag());
  CHECK(reply("yes", "1.1%")["account"].text() ==
        "It agrees with a worked example. No example tests “pain”.");
}

TEST_CASE("Odds ratios give a probability only with an intercept") {
  Author author;
  const std::vector<findings::Entry> patient{{"ascites", "yes"}, {"pain", "yes"}};
  const std::string table = "term,odds_ratio\nascites,4\npain,0.5\n";
  const auto without = result_of(author.define(table), patient);
  CHECK_FALSE(without.risk);
  CHECK(std::abs(*without.score - 2) < 1e-12);
  CHECK(std::abs(*result_of(author.define(table + "intercept,0.5\n"), patient).risk - 0.5) < 1e-12);
  const auto* const bands = R"("bands": [{"label": "A", "level": "low", "risk": "2%"},
                                         {"label": "B", "level": "high", "from": "2", "risk": "40%"}])";
  CHECK_FALSE(result_of(author.define(table, bands), patient).risk);
}

TEST_CASE("Each fault is named, and there is then no file") {
  const auto bands = [](std::string_view second) {
    return concat({R"("bands": [{"label": "A", "level": "low"}, {"label": "B", )", second, "}]"});
  };
  const std::initializer_list<std::array<std::string, 3>> cases{
      {"term,odds_ratio\nage,-0.2\n", "", "an odds ratio is above 0"},
      {"term,coefficient\nage,1\nAge (years),2\n", "", "the same as the term “age”"},
      {"term,coefficient\nage,1\nascites,high\n", "", "must be a number, and is “high”"},
      {"term,coefficient\nconstant,1\nintercept,2\nage,1\n", "", "an intercept already"},
      {"term,coefficient\nlesion_type,1\n", "", "Choose the value of Lesion type"},
      {logistic_table, bands(R"("level": "high", "from": "0.1")"), "0.1% or 10%"},
      {logistic_table, bands(R"("level": "high", "from": ">10")"), "includes its edge"},
      {logistic_table, bands(R"("from": "10")"), "how worrying"},
      {logistic_table, R"("question": "other")", "not a clinical question"},
      {logistic_table, R"("exclusions": [{"when": {"finding": "age"}, "reason": "No."}])",
       "which values"},
  };
  for (const auto& [table, members, cause] : cases) {
    Author author;
    const auto reply = author.define(table, members);
    CAPTURE(cause, faults_of(reply));
    CHECK(faults_of(reply).at(0).contains(cause));
    CHECK_FALSE(reply["file"]);
  }
}

/// A factor with random settings, and its value worked out directly.
std::pair<Json, double> random_factor(stats::Random& random, double diameter) {
  Json made;
  double value = diameter;
  const auto setting = [&](const char* key, const char* typed) {
    const bool is_set = random.below(2) == 1;
    if (is_set) made.set(key, typed);
    return is_set;
  };
  if (random.below(4) == 0) {
    made.set("formula", "lesion_diameter > 60 or lesion_diameter < 20");
    value = diameter > 60 || diameter < 20;
  } else {
    made.set("finding", "lesion_diameter");
    if (setting("unit", "cm")) value /= 10;
    if (setting("comparison", ">=")) return {made.set("value", "7"), value >= 7};
    if (setting("cap", "9")) value = std::min(value, 9.0);
  }
  made.set("plus", "1,5");
  value += 1.5;
  if (setting("transform", "log10"))
    value = std::log10(value);
  else if (setting("transform", "sqrt"))
    value = std::sqrt(value);
  else if (setting("transform", "log2"))
    value = std::log2(value);
  if (setting("centre", "−2")) value += 2;
  if (setting("per", "4")) value /= 4;
  if (setting("power", "2"))
    value *= value;
  else if (setting("power", "-0.5"))
    value = 1 / std::sqrt(value);
  return {made, value};
}

TEST_CASE("Any product of any settings is what they say, and its definition makes it again") {
  stats::Random random(19);
  for (int trial = 0; trial < 60; ++trial) {
    const double diameter = 1 + random.below(150);
    Json factors;
    double expected = 0.25;
    for (auto left = 1 + random.below(3); left > 0; --left) {
      const auto [factor, value] = random_factor(random, diameter);
      factors.push(factor);
      expected *= value;
    }
    const auto definition = concat({R"({"name": "Random", "scale": "coefficient", "terms": [
      {"values": ["0.25"], "factors": )",
                                    factors.text(), "}]}"});
    CAPTURE(definition, diameter);
    Author author;
    const auto reply = author.assembled(definition);
    REQUIRE(faults_of(reply).empty());
    CHECK(std::abs(*result_of(reply, {{"lesion_diameter", diameter}}).score - expected) <=
          1e-12 * expected);
    const auto again = author.assembled(reply["file"]["extensions"]["definition"].json());
    CHECK(again["file"].json() == reply["file"].json());
  }
}

TEST_CASE("Whatever is pasted gives terms or a plain refusal") {
  const Lines pieces{"\n",   "\n",        "\n",          "\t",    "\t",   " ",   ",",
                     ";",    "(",         ")",           "[",     "\"",   ":",   "=",
                     "×",    "*",         "-",           "−",     "≥",    "<",   "²",
                     "^",    "/",         "|",           "1",     "0.5",  "10",  "ref",
                     "Age",  "log2",      " per ",       "OR",    "β",    "yes", " vs ",
                     "I(",   "Intercept", "Lesion type", "solid", " to ", "%",   "\tcoefficient\n",
                     "\t2\n"};
  stats::Random random(4);
  int defined = 0;
  for (int trial = 0; trial < 160; ++trial) {
    std::string pasted = trial % 2 == 0 ? "term\tcoefficient\n" : "";
    for (auto left = random.below(14); left > 0; --left)
      pasted += pieces[random.below(std::uint32_t(pieces.size()))];
    pasted += trial % 2 == 0 ? "\t1\n" : " 1\n";
    CAPTURE(pasted);
    try {
      Author author;
      const auto reply = author.define(pasted);
      CHECK(bool(reply["file"]) == faults_of(reply).empty());
      defined += int(bool(reply["file"]));
    } catch (const Error& error) {
      CHECK(error.code() != "invalid_request");
    }
  }
  CHECK(defined > 20);
}

}  // namespace
}  // namespace gynrisk::definition
