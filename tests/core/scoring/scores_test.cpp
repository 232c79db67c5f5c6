#include "scoring/scores.hpp"

#include <catch2/catch_test_macros.hpp>

#include "api/calculator/engine.hpp"
#include "catalogue/files.hpp"

using namespace gynrisk;
using scoring::Status;

TEST_CASE("Every built-in model loads, which runs its worked examples") {
  calculator::Engine engine;
  for (const auto& file : catalogue::models()) CHECK(engine.model(file.id).id == file.id);
}

TEST_CASE("A block of rows gets a status and a score for each") {
  calculator::Engine engine;
  const auto& model = engine.model("he4-score");
  const auto& known = *model.catalogue;
  const double blank = expression::missing;
  const std::vector he4{38.4, 75.8, blank, 50.0, 50.0};
  const std::vector postmenopausal{0.0, 1.0, 1.0, 0.0, 0.0};
  const std::vector features{2.0, 0.0, 0.0, 0.0, 0.0};
  const std::vector pregnant{blank, 0.0, blank, 1.0, blank};
  const std::vector ascites{blank, 0.0, blank, blank, 1.0};
  std::vector<expression::Column> columns(known.size());
  columns[*known.find("he4")] = {he4.data(), 1};
  columns[*known.find("postmenopausal")] = {postmenopausal.data(), 1};
  columns[*known.find("ultrasound_features")] = {features.data(), 1};
  columns[*known.find("pregnant")] = {pregnant.data(), 1};
  columns[*known.find("ascites")] = {ascites.data(), 1};

  const findings::Resolved resolved(known, columns, he4.size());
  const scoring::Scores scores(model, resolved);
  const std::vector expected{Status::ok, Status::ok, Status::incomplete, Status::not_applicable,
                             Status::invalid};
  for (std::size_t row = 0; row < expected.size(); ++row)
    CHECK(scores.status(row) == expected[row]);
  CHECK(std::abs(*scores.value(model.score, 0) - 3.216) < 1e-12);
  CHECK(scores.band(0)->id == "medium");
  CHECK(scores.band(1)->id == "high");
  CHECK(known.ids(scores.wanted(2)) == std::vector<std::string>{"he4"});
}
