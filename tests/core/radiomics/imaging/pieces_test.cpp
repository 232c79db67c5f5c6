#include "radiomics/imaging/pieces.hpp"

#include <catch2/catch_test_macros.hpp>
#include <set>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("Pieces do not join round the end of a row or a slice") {
  const Scan drawn = scan("..1 1.. ... 11.|... ... ... ...|1.. ... ... ...");
  const auto all = pieces(drawn.region);
  REQUIRE(all.size() == 4);
  CHECK(picture(decode(drawn.image.geometry(), all[0].stretches)).starts_with("... ... ... ##.|"));
}

TEST_CASE("Pieces are those that a search from voxel to voxel finds") {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    stats::Random random(seed);
    Scan sparse({.size = {7, 5, 4}});
    std::set<Index> left;
    for (const Index& voxel : voxels_of(sparse.size())) {
      if (random.below(7) == 0) sparse.set(*left.insert(voxel).first, 1);
    }
    std::multiset<std::size_t> expected;
    while (!left.empty()) {
      std::vector piece{left.extract(left.begin()).value()};
      for (std::size_t i = 0; i < piece.size(); ++i) {
        for (const Index& step : steps()) {
          if (left.erase(moved(piece[i], step)) > 0) piece.push_back(moved(piece[i], step));
        }
      }
      expected.insert(piece.size());
    }
    std::multiset<std::size_t> found;
    for (const Piece& piece : pieces(sparse.region)) found.insert(piece.voxels);
    CHECK(found == expected);
  }
}

}  // namespace gynrisk::radiomics::testing
