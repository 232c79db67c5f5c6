#include "cohort/fingerprint.hpp"

#include <bit>
#include <catch2/catch_test_macros.hpp>
#include <ranges>

#include "cohort/ward.hpp"
#include "stats/random.hpp"

using namespace gynrisk;
using namespace gynrisk::cohort;
using namespace gynrisk::cohort::testing;

namespace {

/// Rows under the header below, sorted by outcome.
Texts women(std::size_t count, std::uint64_t seed) {
  stats::Random random(seed);
  Texts rows;
  for (std::size_t row = 0; row < count; ++row) {
    std::string line = 3 * row < count ? "1" : "0";
    for (const auto [least, range] : {std::pair(20U, 60U), {5U, 3000U}, {0U, 2U}})
      line += ";" + std::to_string(least + random.below(range));
    rows.push_back(line + "\n");
  }
  return rows;
}

Cohort table_of(const auto& rows) {
  std::string lines = "y;Age;CA125;Ascites\n";
  for (const auto& row : rows) lines += row;
  return ward(lines, R"("outcome": {"column": "y", "event": 1})");
}

std::vector<std::uint32_t> first_rows(std::size_t count) {
  std::vector<std::uint32_t> rows(count);
  std::ranges::generate(rows, [next = 0U]() mutable { return next++; });
  return rows;
}

class Fitted {
 public:
  Fitted(const Texts& rows, const Texts& findings, std::size_t fitted)
      : file_(provenance_of(table_of(rows), first_rows(fitted), built_in(), findings,
                            text::Document("{}", "invalid_model").root())
                  .text(),
              "invalid_model") {}
  explicit Fitted(const Texts& rows) : Fitted(rows, {"age", "ca125"}, rows.size()) {}

  [[nodiscard]] double share_of(const Cohort& cohort) const {
    return share_fitted(cohort, first_rows(cohort.rows()), built_in(), root());
  }
  [[nodiscard]] text::JsonCursor root() const { return file_.root(); }

 private:
  text::Document file_;
};

}  // namespace

TEST_CASE("A fingerprint is of the rows, in any order, and not of their outcomes alone") {
  for (const std::size_t count : {6, 200}) {
    auto rows = women(count, 1);
    const Fitted fitted(rows);
    stats::Random random(2);
    stats::shuffle(rows, random);
    CHECK(fitted.share_of(table_of(rows)) == 1);
    CHECK(Fitted(rows).root().json() == fitted.root().json());
    CHECK(fitted.share_of(table_of(women(count, 2))) == 0);
  }
}

TEST_CASE("It outlasts other headers, spellings and columns") {
  const Fitted fitted(Texts{"1;61;300;0\n", "0;35;12;1\n", "0;47;20;0\n"});
  CHECK(fitted.share_of(
            ward("Note;Serum CA125;Dx;Patient age\na;20.0;b;47\nb;12;b;35 y\nc;300;m;61\n",
                 R"("outcome": {"column": "Dx", "event": "m"})")) == 1);
}

TEST_CASE("A subset and an overlap are noticed, and strangers are not") {
  int subsets_noticed = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const auto rows = women(400, seed);
    const Fitted fitted(rows);
    subsets_noticed += fitted.share_of(table_of(rows | std::views::drop(360))) > 0.6 ? 1 : 0;
    auto both = women(400, 100 + seed);
    CHECK(fitted.share_of(table_of(both)) == 0);
    CHECK(fitted.share_of(table_of(both | std::views::take(30))) == 0);
    both.insert(both.end(), rows.begin(), rows.end());
    CHECK(std::abs(fitted.share_of(table_of(both)) - 0.5) < 0.12);
  }
  CHECK(subsets_noticed >= 19);
}

TEST_CASE("A training part is known exactly within its table, and its test part is new") {
  const auto rows = women(200, 4);
  const Fitted fitted(rows, {"age", "ca125"}, 140);
  CHECK(fitted.share_of(table_of(rows)) == 0.7);
  CHECK(fitted.share_of(table_of(rows | std::views::drop(140))) == 0);
}

TEST_CASE("Findings that many women share are not sketched, and whole rows stand in") {
  const auto rows = women(300, 5);
  const Fitted fitted(rows, {"age", "ascites"}, rows.size());
  CHECK_FALSE(fitted.root()["cohorts"].items().at(0)["sketch"]);
  CHECK(fitted.share_of(table_of(rows | std::views::drop(200))) > 0.6);
  CHECK(fitted.share_of(table_of(women(300, 6))) == 0);
}

TEST_CASE(
    "A sketch is half full, so that half of all strangers match it, and one woman shows nothing") {
  const auto rows = women(500, 7);
  const Fitted fitted(rows);
  const auto& bits = fitted.root()["cohorts"].items().at(0)["sketch"]["bits"].text();
  std::size_t set = 0;
  for (const char digit : bits) set += std::popcount(std::stoul(std::string{digit}, nullptr, 16));
  CHECK(2 * set == 4 * bits.size());
  CHECK(fitted.share_of(table_of(rows | std::views::take(5))) == 0);
}
