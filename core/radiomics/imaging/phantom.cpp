#include "radiomics/imaging/phantom.hpp"

#include <algorithm>
#include <cmath>

#include "stats/random.hpp"

// Only arithmetic and square roots are used: they round alike everywhere, as exp and sin do not.
namespace gynrisk::radiomics {
namespace {

using stats::Random;

constexpr Index phantom_size{96, 96, 7};
constexpr double thickness = 5;

// In Hounsfield units.
constexpr double fat = -90;
constexpr double fluid = 10;
constexpr double tissue = 48;

double between(Random& random, double low, double high) {
  return low + (high - low) * random.uniform();
}

/// Nearly normal, with mean 0 and SD 1: the sum of three uniform draws.
double bell(Random& random) {
  double sum = 0;
  for (int draw = 0; draw < 3; ++draw) sum += between(random, -1, 1);
  return sum;
}

/// A smooth random pattern from -1 to 1 within the plane: draws on a lattice, eased in between.
class Pattern {
 public:
  Pattern(Random& random, int cell) : cell_(cell), row_(phantom_size[0] / cell + 2) {
    knots_.resize(std::size_t(row_) * (phantom_size[1] / cell + 2));
    for (double& knot : knots_) knot = between(random, -1, 1);
  }

  [[nodiscard]] double at(int x, int y) const {
    const int knot = y / cell_ * row_ + x / cell_;
    return ease(ease(knots_[knot], knots_[knot + 1], x),
                ease(knots_[knot + row_], knots_[knot + row_ + 1], x), y);
  }

 private:
  [[nodiscard]] double ease(double from, double to, int pixel) const {
    const double t = double(pixel % cell_) / cell_;
    return from + (to - from) * t * t * (3 - 2 * t);
  }

  int cell_;
  int row_;
  std::vector<double> knots_;
};

/// From 0 below -0.5 to 1 above 0.5.
double ramp(double x) { return std::clamp(x + 0.5, 0.0, 1.0); }

/// `severity` runs from 0, a simple cyst, to 1.
void paint_mass(Phantom& phantom, Random& random, double severity) {
  const double radius = between(random, 17, 27) + 6 * severity;
  const Vector semi_axes{radius, radius * between(random, 0.7, 1), between(random, 12, 16)};
  const double lobulation = 0.04 + 0.2 * severity;
  const double cyst = fluid + 4 * bell(random);
  const double noise = between(random, 8, 12);
  const Pattern lobes(random, 14);
  const Pattern first_hand(random, 10);
  const Pattern second_hand(random, 10);

  for (int z = 0; z < phantom_size[2]; ++z) {
    const Pattern solids(random, 9);
    std::vector<float> intensities(phantom.image.geometry().pixels_per_slice());
    const auto first = phantom.first_reader.edit(z);
    const auto second = phantom.second_reader.edit(z);
    for (int y = 0, i = 0; y < phantom_size[1]; ++y) {
      for (int x = 0; x < phantom_size[0]; ++x, ++i) {
        Vector scaled = phantom.image.geometry().position({double(x), double(y), double(z)});
        for (int axis = 0; axis < 3; ++axis) scaled[axis] /= semi_axes[axis];
        // Roughly the millimetres inside the mass's edge.
        const double depth =
            radius * (1 + lobulation * lobes.at(x, y) - std::sqrt(dot(scaled, scaled)));
        const double solid =
            std::max(ramp(2 - depth), ramp(4 * (solids.at(x, y) + 1.3 * severity - 1)));
        const double mass = cyst + (tissue - cyst) * solid;
        intensities[i] = float(std::round(fat + (mass - fat) * ramp(depth) + noise * bell(random)));
        first[i] = depth > 1 + 0.8 * first_hand.at(x, y);
        second[i] = depth > 1 + 0.8 * second_hand.at(x, y);
      }
    }
    phantom.image.store(z, intensities);
  }
}

}  // namespace

Phantom make_phantom(std::uint64_t seed, std::uint32_t number) {
  Random random = Random::for_replicate(seed, number);
  const bool malignant = number % 2 == 1;
  // From 0 to 1, independently at each call, and as a rule higher in a malignant case.
  const auto tendency = [&](double separation) {
    return std::clamp(0.5 + (bell(random) + (malignant ? separation : -separation) / 2) / 5, 0.0,
                      1.0);
  };

  const double spacing = (90 + random.below(21)) / 100.0;
  Geometry geometry{.size = phantom_size, .spacing = {spacing, spacing, thickness}};
  for (int axis = 0; axis < 3; ++axis) {
    geometry.origin[axis] = -geometry.spacing[axis] * (phantom_size[axis] - 1) / 2;
  }
  const double marker = tendency(1.1);
  const double marker_cubed = marker * marker * marker;
  Phantom phantom{
      .image = Image(geometry),
      .first_reader = Region(geometry),
      .second_reader = Region(geometry),
      .acquisition = {.pixel_spacing = spacing,
                      .slice_thickness = thickness,
                      .kvp = 120,
                      .contrast = false,
                      .slice_spacing = thickness},
      .malignant = malignant,
      .age = int(16 + 64 * tendency(0.8)),
      .ca125 = int(6 + 2500 * marker_cubed * marker_cubed),
      .ascites = std::clamp(int(7 * tendency(0.9) - 2.6), 0, 3),
  };
  paint_mass(phantom, random, tendency(1.6));
  return phantom;
}

}  // namespace gynrisk::radiomics
