#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>

#include "radiomics/imaging/region.hpp"

namespace gynrisk::radiomics {

/// Carries a mask file on to an image's grid through patient coordinates, one slice at a time so
/// that the whole mask is never copied. The mask may be flipped, transposed, cropped or padded. It
/// is never interpolated: each of its voxels must lie within a tenth of a voxel of one of the
/// image's, which allows for the rounding in file headers and nothing more.
class MaskImport {
 public:
  /// Without a label, the mask must hold one value besides 0, which may be any.
  /// Throws Error `mask_misaligned`, and what `check` does.
  MaskImport(const Geometry& image, const Geometry& mask, std::optional<float> label = {});

  /// Goes on with another grid, as each frame of a DICOM segmentation has its own. Throws likewise.
  void move_to(const Geometry& mask);

  [[nodiscard]] std::size_t pixels_per_slice() const { return mask_.pixels_per_slice(); }

  /// Takes the slice with this number in the mask's own grid. Throws Error `invalid_mask`,
  /// `mask_outside_image`, `wrong_slice_size` or `no_such_slice`.
  void add_slice(int number, std::span<const float> values);

  /// The values besides 0 so far, each with its number of voxels. Empty if a label was given.
  [[nodiscard]] const std::map<float, std::size_t>& labels() const { return labels_; }

  /// Throws Error `several_labels`, `empty_region` or `single_voxel_region`.
  [[nodiscard]] Region finish() &&;

 private:
  bool is_lesion(float value);
  void mark(const Index& mask_voxel);

  Region region_;
  Geometry mask_;
  std::optional<float> label_;
  std::map<float, std::size_t> labels_;
  /// The mask's first voxel and its axes, in the image's grid.
  Vector start_{};
  std::array<Heading, 3> headings_{};
};

/// Whether a slice could be a mask's: it has a few whole numbers, none negative, and if there are
/// several then 0 is among them.
bool could_be_mask(std::span<const float> slice);

}  // namespace gynrisk::radiomics
