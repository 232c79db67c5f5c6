#include "radiomics/features/shape.hpp"

#include <cmath>
#include <numbers>

#include "radiomics/imaging/diameter.hpp"

namespace gynrisk::radiomics {

Shape shape_of(const Solid& mesh, double maximum_diameter) {
  using std::numbers::pi;
  const auto [volume, area] = mesh;
  const double compactness = 36 * pi * volume * volume / (area * area * area);
  return {
      .volume = volume,
      .volume_in_millilitres = volume / 1000,
      .surface_area = area,
      .surface_to_volume_ratio = area / volume,
      .compactness_1 = std::sqrt(compactness) / (6 * pi),
      .compactness_2 = compactness,
      .sphericity = std::cbrt(compactness),
      .spherical_disproportion = 1 / std::cbrt(compactness),
      .maximum_diameter = maximum_diameter,
  };
}

Shape shape(const Patch& slice) {
  return shape_of(mesh_solid(slice), diameter(slice.inside, slice.size[0], slice.spacing));
}

}  // namespace gynrisk::radiomics
