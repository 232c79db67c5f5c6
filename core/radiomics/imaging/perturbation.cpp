#include "radiomics/imaging/perturbation.hpp"

#include <algorithm>
#include <cmath>

#include "radiomics/imaging/distance_map.hpp"

namespace gynrisk::radiomics {

Region perturbed(const Region& region, Perturbation how) {
  using enum Perturbation;
  const Geometry& geometry = region.geometry();
  const auto pixels_along = [&](int axis) {
    return std::max(1, int(std::round(1 / geometry.spacing[axis])));
  };
  const int columns = pixels_along(0);
  const int rows = pixels_along(1);
  const double millimetres =
      std::min(columns * geometry.spacing[0], rows * geometry.spacing[1]) * (1 + 1e-6);
  const double least_depth = how == grown ? -millimetres : how == shrunk ? millimetres : 0;
  const int across = columns * (int(how == next_column) - int(how == previous_column));
  const int down = rows * (int(how == next_row) - int(how == previous_row));

  Region changed(geometry);
  for (int z = 0; z < geometry.size[2]; ++z) {
    const auto drawn = bounding_box(region, z);
    if (!drawn) continue;
    const DistanceMap depth(region, z, std::max(columns, rows));
    const auto [low, high] = widened(*drawn, {columns, rows, 0}, geometry.size);
    const auto pixels = changed.edit(z);
    for (int y = low[1]; y <= high[1]; ++y) {
      for (int x = low[0]; x <= high[0]; ++x)
        pixels[y * geometry.size[0] + x] = depth.at(x - across, y - down) > least_depth;
    }
  }
  return changed;
}

}  // namespace gynrisk::radiomics
