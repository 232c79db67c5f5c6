#include "radiomics/imaging/drawing.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

using Points = std::vector<Point>;

TEST_CASE("A polygon fills the pixels whose centres it holds") {
  Region region({.size = {5, 3, 1}});
  fill_polygon(region, 0, Points{{-0.5, -0.5}, {3, -0.5}, {-0.5, 3}}, Ink::draw);
  CHECK(picture(region) == "###.. ##... #....");
  const Points notched{{-9, -9},  {1.5, -9}, {1.5, 1.5}, {3.5, 1.5},
                       {3.5, -9}, {9, -9},   {9, 9},     {-9, 9}};
  fill_polygon(region, 0, notched, Ink::erase);
  CHECK(picture(region) == "..#.. ..... .....");
}

TEST_CASE("Polygons with a common edge share no pixel and leave none out") {
  Region upper({.size = {4, 4, 1}});
  Region lower = upper;
  fill_polygon(upper, 0, Points{{0, 0}, {3, 0}, {3, 3}}, Ink::draw);
  fill_polygon(lower, 0, Points{{0, 0}, {0, 3}, {3, 3}}, Ink::draw);
  CHECK(picture(upper) == "###. .##. ..#. ....");
  CHECK(picture(lower) == ".... #... ##.. ....");
}

TEST_CASE("The brush is round in millimetres, and joins its points") {
  Region region({.size = {7, 3, 1}, .spacing = {1, 2, 1}});
  stroke(region, 0, Points{{3, 1}}, 2, Ink::draw);
  CHECK(picture(region) == "...#... .#####. ...#...");
  stroke(region, 0, Points{{-50, 0}, {50, 0}}, 0.5, Ink::draw);
  stroke(region, 0, Points{{3, -5}, {3, 1}}, 0.5, Ink::erase);
  CHECK(picture(region) == "###.### .##.##. ...#...");
}

TEST_CASE("A drawing that is not one is refused and changes nothing") {
  Region region({.size = {2, 1, 1}});
  CHECK(refusal_code([&] { stroke(region, 0, Points{{0, 0}, {NAN, 0}}, 1, Ink::draw); }) ==
        "invalid_drawing");
  CHECK(refusal_code([&] { stroke(region, 0, Points{{0, 0}}, 0, Ink::draw); }) ==
        "invalid_drawing");
  CHECK(refusal_code([&] { fill_polygon(region, 0, Points(max_points + 1), Ink::draw); }) ==
        "invalid_drawing");
  CHECK(refusal_code([&] { fill_polygon(region, 1, Points(3), Ink::draw); }) == "no_such_slice");
  CHECK(picture(region) == "..");
}

}  // namespace gynrisk::radiomics::testing
