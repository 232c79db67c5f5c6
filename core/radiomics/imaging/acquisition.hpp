#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace gynrisk::radiomics {

/// How a scan was made, as far as its file says. Texture depends on all of it.
struct Acquisition {
  /// Both in millimetres.
  std::optional<double> pixel_spacing;
  std::optional<double> slice_thickness;
  std::optional<double> kvp;
  /// By vein.
  std::optional<bool> contrast;
  /// In millimetres. Slices may overlap, or have gaps between them.
  std::optional<double> slice_spacing;
};

/// What the training scans had in common, to be stored with a model. A part is empty when none of
/// them recorded it.
struct TrainingScans {
  struct Range {
    double low;
    double high;
  };
  std::optional<Range> pixel_spacing;
  std::optional<Range> slice_thickness;
  std::optional<Range> kvp;
  /// Empty too when there were scans of both kinds.
  std::optional<bool> contrast;
  std::optional<Range> slice_spacing;
};

/// Both functions throw Error `invalid_acquisition` for a measurement that is not above 0.
TrainingScans summarise(std::span<const Acquisition> scans);

struct Mismatch {
  /// `pixel_spacing`, `slice_thickness`, `slice_spacing`, `kvp` or `contrast`.
  std::string code;
  std::string message;
};

/// Each way in which a scan is unlike the training scans, or does not say. A measurement may pass
/// their range by 1%, as files round differently.
std::vector<Mismatch> mismatches(const Acquisition& scan, const TrainingScans& training);

}  // namespace gynrisk::radiomics
