#include "radiomics/imaging/mask_import.hpp"

#include <cmath>
#include <set>
#include <utility>

#include "error.hpp"
#include "text/numbers.hpp"

namespace gynrisk::radiomics {
namespace {

/// How far a mask's voxel may lie from one of the image's, in voxels.
constexpr double place_tolerance = 0.1;
/// The cosine of one degree.
constexpr double parallel = 0.99985;
constexpr std::size_t most_labels = 255;
constexpr std::size_t most_labels_on_a_slice = 32;

[[noreturn]] void refuse(const std::string& cause) {
  throw Error("mask_misaligned", "The mask does not lie on the image's grid: " + cause +
                                     ". It belongs to another image, or was saved without its "
                                     "position.");
}

Heading match_axis(const Geometry& image, const Geometry& mask, int axis) {
  Vector cosines;
  for (int c = 0; c < 3; ++c) cosines[c] = dot(mask.axes[axis], image.axes[c]);
  const Heading match = heading(cosines);
  // A lone slice has no direction to the next, so it fits a tilted image too.
  if (axis == 2 && mask.size[2] == 1) return match;
  if (std::abs(cosines[match.axis]) < parallel) refuse("it is turned at an angle to the image");
  // Summed over the mask's length, which lets a mask of one slice state any thickness.
  const double drift = (mask.spacing[axis] / image.spacing[match.axis] - 1) * (mask.size[axis] - 1);
  if (std::abs(drift) > place_tolerance) {
    refuse("its voxels are " + text::plain(mask.spacing[axis], 6) +
           " mm apart where the image's are " + text::plain(image.spacing[match.axis], 6) + " mm");
  }
  return match;
}

}  // namespace

MaskImport::MaskImport(const Geometry& image, const Geometry& mask, std::optional<float> label)
    : region_(image), label_(label) {
  move_to(mask);
}

void MaskImport::move_to(const Geometry& mask) {
  check(mask);
  const Geometry& image = region_.geometry();
  mask_ = mask;
  start_ = image.place(mask.origin);
  for (int axis = 0; axis < 3; ++axis) {
    start_[axis] = std::round(start_[axis]);
    headings_[axis] = match_axis(image, mask, axis);
  }
  // The error is linear in the voxel's index, so it is greatest at one of the eight corners.
  for (int corner = 0; corner < 8; ++corner) {
    Vector in_mask;
    Vector in_image = start_;
    for (int axis = 0; axis < 3; ++axis) {
      in_mask[axis] = (corner >> axis & 1) * (mask.size[axis] - 1);
      in_image[headings_[axis].axis] += headings_[axis].sign * in_mask[axis];
    }
    const Vector position = mask.position(in_mask);
    for (const double error : difference(image.place(position), in_image)) {
      if (std::abs(error) <= place_tolerance) continue;
      refuse("its voxels are " + text::plain(distance(position, image.position(in_image)), 6) +
             " mm from the image's");
    }
  }
}

void MaskImport::add_slice(int number, std::span<const float> values) {
  check_slice_number(mask_, number);
  check_slice_size(mask_, values.size());
  const int width = mask_.size[0];
  for (int i = 0; i < std::ssize(values); ++i) {
    if (values[i] != 0 && is_lesion(values[i])) mark({i % width, i / width, number});
  }
}

Region MaskImport::finish() && {
  if (labels_.size() > 1) throw Error("several_labels", "The mask holds more than one label.");
  check_measurable(voxel_count(region_), label_ ? " under that label" : "");
  return std::move(region_);
}

bool MaskImport::is_lesion(float value) {
  if (!std::isfinite(value)) {
    throw Error("invalid_mask", "The mask holds a value that is not a finite number.");
  }
  if (label_) return value == *label_;
  ++labels_[value];
  if (labels_.size() > most_labels) {
    throw Error("invalid_mask", "The mask holds over " + std::to_string(most_labels) +
                                    " values, as an image or a map of probabilities does.");
  }
  return labels_.size() == 1;
}

void MaskImport::mark(const Index& mask_voxel) {
  const Index& size = region_.geometry().size;
  Index voxel{};
  for (int axis = 0; axis < 3; ++axis) {
    const auto [along, sign] = headings_[axis];
    const double place = start_[along] + sign * mask_voxel[axis];
    if (place < 0 || place >= size[along]) {
      throw Error("mask_outside_image",
                  "The mask marks voxels outside the image. It belongs to another image, or the "
                  "image has lost slices.");
    }
    voxel[along] = int(place);
  }
  region_.edit(voxel[2])[voxel[1] * size[0] + voxel[0]] = 1;
}

bool could_be_mask(std::span<const float> slice) {
  std::set<float> values;
  float last = NAN;
  for (const float value : slice) {
    if (value == last) continue;
    if (value < 0 || value != std::floor(value)) return false;
    values.insert(last = value);
    if (values.size() > most_labels_on_a_slice) return false;
  }
  return values.size() < 2 || values.contains(0);
}

}  // namespace gynrisk::radiomics
