#include "radiomics/imaging/nrrd.hpp"

#include <utility>

#include "error.hpp"
#include "text/strings.hpp"

namespace gynrisk::radiomics {
namespace {

double millimetres_in(const std::string& unit) {
  constexpr std::pair<const char*, double> units[]{
      {"", 1},    {"mm", 1},   {"millimeter", 1}, {"millimeters", 1}, {"millimetre", 1},
      {"cm", 10}, {"m", 1000}, {"um", 0.001},     {"micron", 0.001},  {"microns", 0.001}};
  for (const auto& [name, millimetres] : units) {
    if (text::same_words(unit, name)) return millimetres;
  }
  throw Error("invalid_geometry", "The image's lengths are in " + text::in_quotes(unit) +
                                      ". They must be in mm, cm, m or um.");
}

Vector signs_of(const std::string& space) {
  const auto is = [&](const std::string& name, const std::string& letters) {
    return text::same_words(space, name) || text::same_words(space, name + "-time") ||
           text::same_words(space, letters) || text::same_words(space, letters + "T");
  };
  if (is("right-anterior-superior", "RAS")) return {-1, -1, 1};
  if (is("left-anterior-superior", "LAS")) return {1, -1, 1};
  return {1, 1, 1};
}

}  // namespace

Geometry geometry_of(const NrrdSpace& header) {
  const Vector signs = signs_of(header.space);
  const auto in_patient = [&](Vector v) {
    for (int c = 0; c < 3; ++c) v[c] = v[c] * signs[c] * millimetres_in(header.units[c]) + 0.0;
    return v;
  };
  Geometry geometry{.size = header.size, .origin = in_patient(header.origin)};
  for (int axis = 0; axis < 3; ++axis) {
    const Vector step = in_patient(header.steps[axis]);
    geometry.spacing[axis] = distance(step, {});
    geometry.axes[axis] = unit(step);
  }
  return geometry;
}

}  // namespace gynrisk::radiomics
