#include "radiomics/imaging/series.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

namespace {

std::vector<SliceHeader> slices_at(const std::vector<double>& heights) {
  std::vector<SliceHeader> headers;
  headers.reserve(heights.size());
  for (const double z : heights) {
    headers.push_back({.file = headers.size(),
                       .series = "1.2",
                       .size = {4, 3},
                       .spacing = {0.5, 0.75},
                       .position = {-10, 20, z},
                       .thickness = 5});
  }
  return headers;
}

Geometry opened(const std::vector<SliceHeader>& headers) {
  return stack(only_series(split_series(headers)));
}

std::string problem(const std::vector<SliceHeader>& headers) {
  return refusal([&] { opened(headers); });
}

}  // namespace

TEST_CASE("Slices are stacked by position along their normal, whatever the files' order") {
  auto headers = slices_at({4, -2, 1});
  const Series series = split_series(headers).front();
  CHECK(series.slices[0].file == 1);
  CHECK(series.slices[2].file == 0);
  CHECK(stack(series) == Geometry{{4, 3, 3}, {0.5, 0.75, 3}, {-10, 20, -2}});

  for (SliceHeader& header : headers) header.axes[1] = {0, -1, 0};
  CHECK(opened(headers).position({0, 0, 2}) == Vector{-10, 20, -2});
}

TEST_CASE("A lone slice takes its thickness, and rounded positions their mean step") {
  CHECK(opened(slices_at({7})).spacing[2] == 5);
  CHECK(opened(slices_at({0, 0.6, 1.3, 1.9, 2.5})).spacing[2] == 0.625);
  auto unknown = slices_at({7});
  unknown[0].thickness = 0;
  CHECK(problem(unknown).contains("does not record its thickness"));
}

TEST_CASE("Series, and scouts within one, are kept apart") {
  auto headers = slices_at({0, 0, 0, 1, 2});
  headers[0].series = "1.3";
  headers[1].axes[1] = {0, 0, -1};
  const auto all = split_series(headers);
  REQUIRE(all.size() == 3);
  CHECK(all.front().slices.size() == 3);
  CHECK(problem(headers).starts_with("several_series: The files hold 3 series."));
}

TEST_CASE("Gaps are reported and never closed up") {
  const auto headers = slices_at({0, 2, 8, 10, 12, 16});
  const auto gaps = split_series(headers).front().gaps;
  REQUIRE(gaps.size() == 2);
  CHECK((gaps[1].after == 4 && gaps[1].millimetres == 4 && gaps[1].missing == 1));
  CHECK(problem(headers) ==
        "missing_slices: Slices 2 and 3 are 6 mm apart: 2 slices are missing there. The series has "
        "2 gaps in all. Export the whole series again.");
  CHECK(problem(slices_at({0, 4, 6})).starts_with("missing_slices"));
}

TEST_CASE("Slices that make no even grid are refused with the cause") {
  CHECK(problem({}).starts_with("no_slices"));
  CHECK(problem(slices_at({0, 2, 2, 4})).starts_with("repeated_slices: Slices 2 and 3"));
  CHECK(problem(slices_at({0, 4, 8, 13, 18})).starts_with("uneven_slices"));
  CHECK(problem(slices_at({0, NAN})).starts_with("invalid_geometry"));
  CHECK(problem(std::vector<SliceHeader>(max_files + 1)).starts_with("too_many_files"));
  auto tilted = slices_at({0, 2, 4});
  for (SliceHeader& header : tilted) header.position[1] += header.position[2] / 4;
  CHECK(distance(opened(tilted).position({0, 0, 2}), {-10, 21, 4}) < 1e-12);
  CHECK(near(slice_distance(opened(tilted)), 2));
  tilted[1].position[0] += 1;
  CHECK(problem(tilted).starts_with("tilted_slices"));
}

TEST_CASE("Copies are dropped, and later phases follow all other series") {
  auto headers = slices_at({0, 2, 0, 2, 2, 9});
  headers[2].phase = headers[3].phase = "2";
  headers[4].is_copy = true;
  headers[5].series = "1.3";
  const auto all = split_series(headers);
  REQUIRE(all.size() == 3);
  CHECK((all[0].phase == 1 && all[0].slices.size() == 2 && all[1].phase == 0));
  CHECK((all[2].phase == 2 && all[2].slices[0].file == 2));
}

TEST_CASE("Phases without tags are told apart only if their numbers run one after the other") {
  auto headers = slices_at({0, 2, 2, 0});
  for (SliceHeader& header : headers) header.instance = double(header.file);
  CHECK(split_series(headers).at(1).slices[0].file == 3);
  std::swap(headers[1].instance, headers[3].instance);
  CHECK(problem(headers).starts_with("repeated_slices"));
}

}  // namespace gynrisk::radiomics::testing
