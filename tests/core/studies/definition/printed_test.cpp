#include "studies/definition/printed.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <tuple>

#include "refusal.hpp"

namespace gynrisk::definition {
namespace {

TEST_CASE("A number is read as journals print it, with the size of its last digit") {
  const std::initializer_list<std::tuple<const char*, double, double>> cases{
      {"−0,35*", -0.35, 0.01},     {"– 2.9486", -2.9486, 1e-4},
      {"2·3 (1·2–4·5)", 2.3, 0.1}, {"1.2 × 10⁻³", 1.2e-3, 1e-4},
      {"8.41E-03", 8.41e-3, 1e-5}, {"3 points", 3, 1},
      {"1.250", 1.25, 1e-3},       {".5", 0.5, 0.1},
      {"+0.70 ± 0.2", 0.7, 0.01},  {"4.72 [2.1, 9.0]", 4.72, 0.01}};
  for (const auto& [cell, value, step] : cases) {
    CAPTURE(cell);
    const auto printed = read_printed(cell);
    REQUIRE(printed);
    CHECK(std::abs(printed->value - value) < 1e-15);
    CHECK(std::abs(printed->step - step) < 1e-15);
  }
}

TEST_CASE("A limit, a range or a number with other words is no coefficient") {
  for (const auto* const cell :
       {"<0.001", "1.2–4.5", "1.2 to 4.5", "0.3 mm", "NS", "", "1e999", "1.2.3"}) {
    CAPTURE(cell);
    CHECK_FALSE(read_printed(cell));
  }
}

TEST_CASE("A number with two readings is asked about") {
  CHECK(testing::refusal([] { require_printed("1,250", "It"); }).contains("1.250 or 1250"));
  CHECK(testing::refusal([] { require_percent("0.5", "It"); }).contains("0.5% or 50%"));
  CHECK(require_percent("0.5%", "It").value == 0.5);
}

}  // namespace
}  // namespace gynrisk::definition
