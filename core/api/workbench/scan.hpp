#pragma once

#include <optional>
#include <string>

#include "api/workbench/operation.hpp"
#include "radiomics/imaging/acquisition.hpp"
#include "radiomics/imaging/image.hpp"
#include "radiomics/imaging/mask_import.hpp"

// What the operations on scans, masks and regions share.
namespace gynrisk::workbench {

/// An open image. Its regions stay with the caller, so that cancelling loses no drawing.
struct Scan {
  radiomics::Image image;
  radiomics::Acquisition acquisition;
  /// DICOM's identifiers of its frame of reference and its series, to check contours against.
  /// No reply holds them.
  std::string frame;
  std::string series;
  /// The mask file that is being read.
  std::optional<radiomics::MaskImport> mask;
};

/// The open scan that a request's `scan` names. Throws Error `closed`.
Scan& scan_of(const Call& call);

radiomics::Vector vector_of(const text::JsonCursor& place);
radiomics::Geometry read_geometry(const text::JsonCursor& place);
text::Json json_of(const radiomics::Geometry& geometry);

/// The request's `slice`.
int slice_of(const Call& call);

/// The input as that many values, stored as the request's `format` says, or else as floats.
std::vector<float> pixels_of(const Call& call, std::size_t count);

/// A region travels as the bytes of its stretches. Without `bytes`, it is the whole input.
radiomics::Region take_region(Call& call, std::optional<std::size_t> bytes = {});
void give_region(Call& call, const radiomics::Region& region);

}  // namespace gynrisk::workbench
