#pragma once

#include <optional>

#include "api/workbench/operation.hpp"
#include "radiomics/imaging/acquisition.hpp"
#include "radiomics/imaging/image.hpp"
#include "radiomics/imaging/mask_import.hpp"

namespace gynrisk::workbench {

/// An open image. Its regions stay with the caller, so that cancelling loses no drawing.
struct Scan {
  radiomics::Image image;
  radiomics::Acquisition acquisition;
  /// The mask file that is being read.
  std::optional<radiomics::MaskImport> mask;
};

/// The open scan that a request's `scan` names. Throws Error `closed`.
Scan& scan_of(const Call& call);

}  // namespace gynrisk::workbench
