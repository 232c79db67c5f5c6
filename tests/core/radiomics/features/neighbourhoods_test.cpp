#include "radiomics/features/neighbourhoods.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("Tones and dependences are those found by visiting each neighbour") {
  for (const Index& size : {Index{19, 4, 1}, Index{11, 3, 3}}) {
    const Scan source = random_scan(6, size, 3, 12);
    Cells dependences;
    std::array<double, 4> differences{};
    for (const Index& voxel : voxels_of(size)) {
      const int level = source.at(voxel);
      if (level == 0) continue;
      double sum = 0;
      int present = 0;
      int alike = 0;
      for (const Index& step : steps()) {
        const int neighbour = source.at(moved(voxel, step));
        sum += neighbour;
        present += neighbour != 0;
        alike += neighbour == level;
      }
      ++dependences[{level, alike + 1}];
      if (present > 0) differences[level] += std::abs(level - sum / present);
    }
    const Neighbourhoods found = neighbourhoods(source.levels());
    CHECK(cells(found.dependences) == dependences);
    for (int level = 1; level <= 3; ++level)
      CHECK(near(found.tones.rows[level].difference, differences[level]));
  }
}

TEST_CASE("The tone features of a row, whose lone pixel does not count") {
  // Level 1 has p = 2/3 and s = 0 + 1; level 3 has p = 1/3 and s = 2.
  const ToneFeatures found = *describe(neighbourhoods(scan("113.2").levels()).tones);
  CHECK(near(found.coarseness, 0.75));
  CHECK(near(found.contrast, 8.0 / 9));
  CHECK(near(found.busyness, 2));
  CHECK(near(found.complexity, 16.0 / 9));
  CHECK(near(found.strength, 8.0 / 3));
}

TEST_CASE("Tone features that divide by nothing are missing") {
  const auto tones = [](std::string_view text) {
    return describe(neighbourhoods(scan(text).levels()).tones);
  };
  CHECK(tones("1.2").error() == Undefined::no_neighbours);
  const ToneFeatures flat = *tones("222");
  for (const Value& value : {flat.coarseness, flat.contrast, flat.busyness, flat.strength}) {
    CHECK(missing(value, Undefined::no_variation));
  }
  CHECK(missing(tones("112")->busyness, Undefined::zero_denominator));
}

}  // namespace gynrisk::radiomics::testing
