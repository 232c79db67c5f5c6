#include "radiomics/features/morphology.hpp"

#include <Eigen/Eigenvalues>
#include <cmath>
#include <numbers>
#include <utility>

#include "radiomics/features/convex_hull.hpp"

namespace gynrisk::radiomics {
namespace {

using std::numbers::pi;

/// Sums over voxel indices, which are whole numbers and so add up exactly.
struct Moments {
  double voxels = 0;
  Eigen::Vector3d places = Eigen::Vector3d::Zero();
  Eigen::Matrix3d products = Eigen::Matrix3d::Zero();
  double kept = 0;
  double intensity = 0;
  Eigen::Vector3d weighted_places = Eigen::Vector3d::Zero();
};

Moments moments_of(const Patch& patch, const Bins& bins) {
  const std::vector<std::uint8_t> kept = kept_voxels(patch, bins);
  Moments sums;
  for (int z = 0, i = 0; z < patch.size[2]; ++z) {
    for (int y = 0; y < patch.size[1]; ++y) {
      for (int x = 0; x < patch.size[0]; ++x, ++i) {
        if (patch.inside[i] == 0) continue;
        const Eigen::Vector3d place(x, y, z);
        sums.voxels += 1;
        sums.places += place;
        sums.products.noalias() += place * place.transpose();
        if (kept[i] == 0) continue;
        sums.kept += 1;
        sums.intensity += patch.intensities[i];
        sums.weighted_places += double(patch.intensities[i]) * place;
      }
    }
  }
  return sums;
}

/// The longest first.
Vector semi_axes(const Moments& sums, const Eigen::Vector3d& spacing) {
  const Eigen::Matrix3d spread =
      (sums.products - sums.places * sums.places.transpose() / sums.voxels) / (sums.voxels - 1);
  const Eigen::Matrix3d covariance = spread.cwiseProduct(spacing * spacing.transpose());
  const Eigen::Vector3d rising =
      Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>(covariance, Eigen::EigenvaluesOnly)
          .eigenvalues();
  // A flat region's last eigenvalue is 0 but for rounding.
  const auto length = [&](int k) {
    return rising[k] > 1e-12 * rising[2] ? 2 * std::sqrt(rising[k]) : 0;
  };
  return {length(2), length(1), length(0)};
}

/// IBSI's series in Legendre polynomials, to the 20th. Its terms (alpha beta)^v P_v follow from the
/// polynomials' recurrence, which spares a division by 0 for a sphere.
double ellipsoid_area(const Vector& axes) {
  const auto [a, b, c] = axes;
  const double alpha_squared = 1 - b * b / (a * a);
  const double beta_squared = 1 - c * c / (a * a);
  double sum = 0;
  double term = 1;
  double before = 0;
  for (int v = 0; v <= 20; ++v) {
    sum += term / (1 - 4 * v * v);
    const double next = ((2 * v + 1) * (alpha_squared + beta_squared) / 2 * term -
                         v * alpha_squared * beta_squared * before) /
                        (v + 1);
    before = std::exchange(term, next);
  }
  return 4 * pi * a * b * sum;
}

}  // namespace

Morphology morphology(const Patch& patch, const Bins& bins) {
  const Eigen::Vector3d spacing(patch.spacing.data());
  const Solid mesh = mesh_solid(patch);
  const ConvexHull hull = convex_hull(patch);
  const Shape shape = shape_of(mesh, hull.diameter);
  const Moments sums = moments_of(patch, bins);
  const Vector axes = semi_axes(sums, spacing);
  const auto [a, b, c] = axes;
  const Eigen::Vector3d box =
      Eigen::Vector3d(patch.size[0], patch.size[1], patch.size[2]).cwiseProduct(spacing);
  const Eigen::Vector3d moment = sums.weighted_places - sums.intensity * sums.places / sums.voxels;
  return {
      .shape = shape,
      .voxel_volume = sums.voxels * spacing.prod(),
      .asphericity = *shape.spherical_disproportion - 1,
      .centre_of_mass_shift = ratio(moment.cwiseProduct(spacing).norm(), std::abs(sums.intensity)),
      .major_axis = 2 * a,
      .minor_axis = 2 * b,
      .least_axis = 2 * c,
      .elongation = ratio(b, a),
      .flatness = ratio(c, a),
      .box_volume_density = mesh.volume / box.prod(),
      .box_area_density = mesh.area / (2 * (box[0] * box[1] + box[1] * box[2] + box[2] * box[0])),
      .ellipsoid_volume_density = ratio(3 * mesh.volume, 4 * pi * a * b * c),
      .ellipsoid_area_density = ratio(mesh.area, b > 0 ? ellipsoid_area(axes) : 0),
      .hull_volume_density = mesh.volume / hull.solid.volume,
      .hull_area_density = mesh.area / hull.solid.area,
      .integrated_intensity = ratio(mesh.volume * sums.intensity, sums.kept),
  };
}

}  // namespace gynrisk::radiomics
