#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <deque>

#include "api/workbench/session.hpp"

namespace gynrisk::workbench {
namespace {

using text::Json;
using text::JsonCursor;
using Floats = std::vector<float>;
/// Slice, first pixel and length, for each stretch of a region.
using Stretches = std::vector<std::uint32_t>;

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  std::string bytes;
  append_bytes<T>(bytes, values);
  return bytes;
}

Json object(const char* key, std::string_view json) {
  return Json().set(key, Json::verbatim(json));
}

/// Its voxels are 1 x 2 x 5 mm.
Json grid(std::string_view size, double height = 0,
          std::string_view axes = "[[1,0,0],[0,1,0],[0,0,1]]") {
  return object("size", size)
      .set("spacing", Json::verbatim("[1,2,5]"))
      .set("origin", Json().push(0).push(0).push(height))
      .set("axes", Json::verbatim(axes));
}

/// A session with one scan of two slices, asked as a worker would ask it.
class Viewer {
 public:
  Viewer() {
    ask("scan.begin_volume", Json().set("geometry", grid("[3,2,2]")));
    ask("scan.store", Json().set("slice", 0), bytes_of(Floats(6)));
    ask("scan.store", Json().set("slice", 1), bytes_of(Floats{10, 20, 30, 40, 50, 60.5}));
  }

  JsonCursor ask(std::string_view operation, Json request = {}, std::string_view input = {}) {
    const JsonCursor reply = respond(operation, request, input);
    REQUIRE(reply["error"]["message"].text_or("").empty());
    return reply["value"];
  }

  std::string refusal(std::string_view operation, Json request = {}, std::string_view input = {}) {
    return respond(operation, request, input)["error"]["code"].text_or("");
  }

  std::string output;

 private:
  JsonCursor respond(std::string_view operation, Json& request, std::string_view input) {
    if (!operation.starts_with("radiomics.")) request.set("scan", 1).set("table", 1);
    const auto reply = session_.respond(operation, request.text(), input, output, [](double) {});
    return replies_.emplace_back(reply, "invalid_reply").root();
  }

  Session session_;
  std::deque<text::Document> replies_;
};

}  // namespace

TEST_CASE("A scan gives back its slices until it is closed") {
  Viewer viewer;
  viewer.ask("scan.slice", Json().set("slice", 1));
  CHECK(viewer.output == bytes_of(Floats{10, 20, 30, 40, 50, 60.5}));
  CHECK(viewer.refusal("scan.slice", Json().set("slice", 2)) == "no_such_slice");
  CHECK(viewer.refusal("scan.store", Json().set("slice", 0), "short") == "wrong_slice_size");
  CHECK(viewer.refusal("scan.begin_volume", Json().set("geometry", grid("[1e12,2,2]"))) ==
        "image_too_large");
  viewer.ask("scan.close");
  CHECK(viewer.refusal("scan.slice", Json().set("slice", 1)) == "closed");
}

TEST_CASE("A scan names the patient's sides, and says if it is not axial") {
  Viewer viewer;
  const auto opened = [&](std::string_view axes) {
    return viewer.ask("scan.begin_volume", Json().set("geometry", grid("[3,2,2]", 0, axes)));
  };
  CHECK(opened("[[-1,0,0],[0,1,0],[0,0,-1]]")["notes"].items().empty());
  const JsonCursor coronal = opened("[[1,0,0],[0,0,-1],[0,1,0]]");
  CHECK(coronal["sides"].texts() == std::vector<std::string>{"RL", "SI", "AP"});
  CHECK(coronal["notes"].texts().at(0).contains("not axial"));
}

TEST_CASE("A series is sorted by position, and its agent says whether it had contrast") {
  Viewer viewer;
  const auto series = [](const Json& agent) {
    return Json()
        .set("slices", Json::list(std::array{6, 0, 3},
                                  [&](int height) {
                                    return Json()
                                        .set("geometry", grid("[3,2,1]", height))
                                        .set("modality", "CT")
                                        .set("has_rescale", true);
                                  }))
        .set("contrast", Json().set("agent", agent));
  };
  CHECK(viewer.ask("scan.split", series({})).items().at(0)["slices"].json() == "[1,2,0]");
  const auto contrast = [&](const Json& agent) {
    return viewer.ask("scan.begin_series", series(agent))["acquisition"]["contrast"];
  };
  CHECK(contrast("Iohexol").flag());
  CHECK(!contrast(" "));
  CHECK(contrast("NONE ").json() == "false");
  CHECK(contrast({}).json() == "false");
  CHECK(viewer.refusal("scan.begin_series", object("slices", "[]")) == "no_slices");
}

TEST_CASE("A mask arrives by slices, and leaves as stretches") {
  Viewer viewer;
  const auto labels = bytes_of(Floats{0, 2, 2, 1, 0, 2});
  const auto mask = [] { return Json().set("geometry", grid("[3,2,1]", 5)); };
  CHECK(viewer.refusal("mask.finish") == "invalid_request");
  viewer.ask("mask.begin", mask());
  viewer.ask("mask.store", Json().set("slice", 0), labels);
  CHECK(viewer.ask("mask.labels").json() == R"([{"label":1,"voxels":1},{"label":2,"voxels":3}])");
  CHECK(viewer.refusal("mask.finish") == "several_labels");
  viewer.ask("mask.begin", mask().set("label", 2));
  viewer.ask("mask.store", Json().set("slice", 0), labels);
  viewer.ask("mask.finish");
  CHECK(viewer.output == bytes_of(Stretches{1, 1, 2, 1, 5, 1}));
}

TEST_CASE("A region is drawn, compared and measured") {
  Viewer viewer;
  const auto along_the_top = [] {
    return object("points", R"([{"x":0,"y":0},{"x":2,"y":0}])").set("slice", 1);
  };
  viewer.ask("region.draw", along_the_top().set("radius", 0.1));
  const auto row = viewer.output;
  CHECK(row == bytes_of(Stretches{1, 0, 3}));
  CHECK(viewer.ask("scan.calliper", along_the_top()).number() == 2);
  CHECK(viewer.ask("region.largest", {}, row)["diameter"].number() == 3);
  const auto whole = bytes_of(Stretches{1, 0, 6});
  CHECK(viewer.ask("region.overlap", Json().set("first_bytes", row.size()), row + whole).number() ==
        2.0 / 3);

  const JsonCursor found = viewer.ask("region.features", {}, row);
  CHECK(found["features"]["MeanValue"].number() == 20);
  CHECK(found["missing"]["Inertia_angle90_offset1"]["code"].text() == "no_neighbours");
  CHECK(
      viewer.ask("region.features", Json().set("settings", "ibsi-a"), whole)["features"]["stat_max"]
          .number() == 60.5);
}

TEST_CASE("A region that is not of the scan is refused") {
  Viewer viewer;
  for (const auto& stretches : {Stretches{2, 0, 1}, {1, 4, 3}, {1, UINT32_MAX, 2}})
    CHECK(viewer.refusal("region.features", {}, bytes_of(stretches)) == "invalid_region");
  CHECK(viewer.refusal("region.features") == "empty_region");
  CHECK(viewer.refusal("region.overlap", Json().set("first_bytes", 12)) == "invalid_request");
}

TEST_CASE("A phantom's own region has the features that its settings name") {
  Viewer viewer;
  const JsonCursor phantom = viewer.ask("scan.phantom", Json().set("seed", 1).set("number", 1));
  const auto numbers = phantom["regions"].items().at(0).numbers();
  const JsonCursor found =
      viewer.ask("region.features", {}, bytes_of(Stretches(numbers.begin(), numbers.end())));
  const Json record = object("settings", found["settings"].json());
  CHECK(viewer.ask("radiomics.settings", record).json() ==
        viewer.ask("radiomics.presets", Json::verbatim("{}"))["li-2d"].json());
  CHECK(found["features"].members().size() == 396);
  CHECK(viewer.ask("radiomics.names", Json(record).set("scans", Json::verbatim("{}")))
            .texts()
            .size() == 396);
}

TEST_CASE("A scan unlike the training scans is flagged") {
  Viewer viewer;
  const auto flags = [&](int kvp) {
    const Json request =
        object("scans", R"({"kvp":[80,120]})").set("acquisition", Json().set("kvp", kvp));
    return viewer.ask("radiomics.mismatches", request).items();
  };
  CHECK(flags(100).empty());
  CHECK(flags(140).at(0)["code"].text() == "kvp");
}

TEST_CASE("Cases join a table by id, as text") {
  Viewer viewer;
  const auto packed = [](std::string table) {
    std::ranges::replace(table, ';', cohort::cell_end);
    std::ranges::replace(table, '\n', cohort::row_end);
    return table;
  };
  viewer.ask("table.finish", Json().set("separator", ";"), packed("No;Age\n7;50\n P ;61\n;70\n"));
  const Json by_number = Json().set("column", "No");
  CHECK(viewer.ask("table.join", by_number, packed("id;Mean\n007;1\nP;2\n")).json() ==
        R"({"warnings":[],"matched":["P"],"cases_without_row":["007"],)"
        R"("rows_without_case":["7"],"rows_without_id":1})");
  CHECK(viewer.output == packed("No;Age;Mean\n P ;61;2\n"));
  CHECK(viewer.refusal("table.join", by_number, packed("id;Age\nP;2\n")) == "repeated_column");
  CHECK(viewer.refusal("table.join", by_number, packed("id;Mean\nP;1\nP;2\n")) == "repeated_id");
}

}  // namespace gynrisk::workbench
