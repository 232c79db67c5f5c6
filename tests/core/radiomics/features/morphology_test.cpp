#include "radiomics/features/morphology.hpp"

#include <catch2/catch_test_macros.hpp>
#include <numbers>

#include "radiomics/features/convex_hull.hpp"
#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("The mesh of a block is the block with its edges and corners bevelled") {
  const Patch block = scan("111 111|111 111").patch();
  // Between the centres is a 2 x 1 x 1 box, with 6 slabs, 12 wedges and 8 tetrahedra on it.
  const double volume = 2 + 10 * 0.5 + 16.0 / 8 + 8.0 / 48;
  const double area = 10 + 16 * std::sqrt(0.5) + std::sqrt(3.0);
  for (const Solid& solid : {mesh_solid(block), convex_hull(block).solid}) {
    CHECK(near(solid.volume, volume));
    CHECK(near(solid.area, area));
  }
  CHECK(near(convex_hull(block).diameter, std::sqrt(11.0)));
}

TEST_CASE("Every pattern of a cube closes, so a mesh's volume does not depend on where it lies") {
  for (int pattern = 1; pattern < 256; ++pattern) {
    Patch low{{2, 2, 2}, {1, 1, 1}};
    for (int corner = 0; corner < 8; ++corner) low.inside.push_back(pattern >> corner & 1);
    Patch high = low;
    high.size[2] = 3;
    high.inside.insert(high.inside.begin(), 4, 0);
    const Solid mesh = mesh_solid(low);
    CHECK(near(mesh_solid(high).volume, mesh.volume));
    CHECK(mesh.volume <= convex_hull(low).solid.volume + 1e-12);
  }
}

TEST_CASE("The diameter, Moran's I, Geary's C and the peaks are those of a search over all pairs") {
  const Vector spacing{1.5, 2, 3.1};
  const Scan source = random_scan(3, {9, 6, 4}, 9, 3);
  Scan spaced({.size = source.size(), .spacing = spacing});
  for (const Index& v : voxels_of(source.size()))
    spaced.set(v, source.image.at(v), source.at(v) != 0);
  const auto apart = [&](const Index& a, const Index& b, int axis = -1) {
    Vector between;
    for (int c = 0; c < 3; ++c) between[c] = (std::abs(a[c] - b[c]) + (c == axis)) * spacing[c];
    return distance(between, {});
  };
  std::vector<Index> inside = voxels_of(spaced.size());
  std::erase_if(inside, [&](const Index& v) { return spaced.at(v) == 0; });
  std::vector<Index> kept = inside;
  std::erase_if(kept, [&](const Index& v) { return spaced.at(v) > 8; });

  double diameter = 0;
  for (const Index& a : inside) {
    for (const Index& b : inside)
      diameter = std::max({diameter, apart(a, b, 0), apart(a, b, 1), apart(a, b, 2)});
  }
  const auto n = double(kept.size());
  double mean = 0;
  for (const Index& a : kept) mean += spaced.at(a) / n;
  double weights = 0, products = 0, differences = 0, squares = 0, local = 0, global = 0;
  for (const Index& a : kept) {
    squares += std::pow(spaced.at(a) - mean, 2);
    for (const Index& b : kept) {
      const double weight = a == b ? 0 : 1 / apart(a, b);
      weights += weight;
      products += weight * (spaced.at(a) - mean) * (spaced.at(b) - mean);
      differences += weight * std::pow(spaced.at(a) - spaced.at(b), 2);
    }
    double sum = 0, count = 0;
    for (const Index& b : voxels_of(spaced.size())) {
      const bool in_ball = 4 * std::numbers::pi * std::pow(apart(a, b), 3) <= 3000;
      sum += in_ball ? spaced.image.at(b) : 0;
      count += in_ball;
    }
    global = std::max(global, sum / count);
    local = std::max(local, spaced.at(a) == 8 ? sum / count : 0);
  }

  Settings settings = preset("ibsi-none");
  settings.maximum = 8;
  const auto found = spaced.features(settings);
  CHECK(near(found.at("morph_diam"), diameter));
  CHECK(near(found.at("morph_moran_i"), n / weights * products / squares));
  CHECK(near(found.at("morph_geary_c"), (n - 1) / (2 * weights) * differences / squares));
  CHECK(near(found.at("loc_peak_glob"), global));
  CHECK(near(found.at("loc_peak_loc"), local));
}

TEST_CASE("A flat or even region lacks what would divide by zero") {
  const auto found = scan("111 111", {1, 2, 5}).features(preset("ibsi-none"));
  CHECK(near(found.at("morph_vol_approx"), 60));
  CHECK(near(found.at("morph_pca_maj_axis"), 4 * std::sqrt(6.0 / 5)));
  CHECK(near(found.at("morph_pca_least_axis"), 0));
  CHECK(missing(found.at("morph_vol_dens_aee"), Undefined::zero_denominator));
  CHECK(missing(found.at("morph_moran_i"), Undefined::no_variation));
}

}  // namespace gynrisk::radiomics::testing
