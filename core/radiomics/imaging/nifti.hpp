#pragma once

#include <string>
#include <string_view>

#include "radiomics/imaging/geometry.hpp"
#include "radiomics/imaging/pixel_format.hpp"

// The header of a NIfTI-1 file, whose x and y point the other way from DICOM's.
namespace gynrisk::radiomics {

inline constexpr std::size_t nifti_header_bytes = 352;

struct NiftiHeader {
  /// In millimetres, by the sform if there is one, else by the qform, else by the spacing alone.
  Geometry geometry;
  /// A slope of 0 means that the values are not scaled, whatever the intercept.
  PixelFormat format;
  /// Where the voxels start in the file.
  std::size_t offset;
  bool has_spacing;
  bool has_orientation;
  /// Whether the sform and the qform put some voxel over a tenth of a voxel apart.
  bool forms_differ;
};

/// Throws Error `invalid_image` for what is no such header, and `several_values` for colour or
/// time.
NiftiHeader read_nifti_header(std::string_view bytes);

/// The header of a mask with one byte a voxel. A tilted grid has no qform, which cannot hold it.
std::string nifti_mask_header(const Geometry& geometry);

}  // namespace gynrisk::radiomics
