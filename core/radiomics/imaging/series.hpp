#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "radiomics/imaging/geometry.hpp"

// From a folder of DICOM files to an image: `split_series` on the headers, `only_series` or the
// user's choice, `Image image(stack(series))`, then `image.store` for each of `series.slices`.
namespace gynrisk::radiomics {

/// What one DICOM file says about its place. A frame of a multi-frame file is a slice too.
struct SliceHeader {
  /// The caller's own number for the file.
  std::size_t file = 0;
  /// Series Instance UID. No message repeats it, as it can be traced to a patient.
  std::string series;
  /// Columns, then rows.
  std::array<int, 2> size{};
  /// Between columns, then between rows: DICOM's Pixel Spacing has them the other way round.
  std::array<double, 2> spacing{};
  /// Image Position (Patient).
  Vector position{};
  /// Image Orientation (Patient).
  std::array<Vector, 2> axes{{{1, 0, 0}, {0, 1, 0}}};
  /// Used only for a series of one slice, whose spacing nothing else gives.
  double thickness = 0;
  /// What tells apart the phases of one series, such as its Acquisition Number.
  std::string phase;
  /// Instance Number, which is used only to tell phases apart where `phase` does not.
  double instance = 0;
  /// Whether an earlier slice has the same series, phase, position and pixels.
  bool is_copy = false;
  bool is_frame = false;
};

/// Neighbouring slices that are over one and a half times the series' median step apart.
struct Gap {
  /// The place in `Series::slices` of the slice before it.
  std::size_t after;
  double millimetres;
  /// How many slices would fit in.
  int missing;
};

struct Series {
  /// In rising position along the slices' normal.
  std::vector<SliceHeader> slices;
  std::vector<Gap> gaps;
  /// From 1, if its series holds several.
  int phase = 0;
};

inline constexpr std::size_t max_files = 20'000;

/// Groups slices that share a series, size, spacing and orientation, so that a scout view stands
/// apart from the scan. Copies are dropped, and a series that passes over the same positions
/// several times is split into its phases. Users name a series by its place in this list: the
/// longest comes first, multi-frame files follow single slices, and later phases come last. Throws
/// Error `too_many_files`, and what `check` does for a header's geometry.
std::vector<Series> split_series(std::span<const SliceHeader> headers);

/// For callers that cannot ask which one is meant. Throws Error `no_slices` or `several_series`.
const Series& only_series(std::span<const Series> series);

/// The grid on which slice k is `series.slices[k]`. Every slice must lie within a tenth of a voxel
/// of its place, on a grid that may be tilted. Throws Error `no_slices`, `repeated_slices`,
/// `missing_slices`, `uneven_slices` or `tilted_slices`, and what `check` does.
Geometry stack(const Series& series);

}  // namespace gynrisk::radiomics
