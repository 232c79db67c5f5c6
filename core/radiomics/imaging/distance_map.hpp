#pragma once

#include <vector>

#include "radiomics/imaging/region.hpp"

namespace gynrisk::radiomics {

/// How deep each pixel of one slice lies in a region, in millimetres: inside, the Euclidean
/// distance to the nearest pixel outside; outside, minus that to the nearest pixel inside. What is
/// beyond the image is outside.
class DistanceMap {
 public:
  /// It covers the region and `margin` pixels around it. The slice must have been drawn on.
  DistanceMap(const Region& region, int slice, int margin);

  /// Interpolated between pixels. Beyond the margin it goes on falling.
  [[nodiscard]] double at(double x, double y) const;

 private:
  Box box_;
  Vector spacing_;
  int width_;
  std::vector<double> depths_;
};

}  // namespace gynrisk::radiomics
