#include <algorithm>
#include <array>

#include "api/workbench/scan.hpp"
#include "radiomics/imaging/contours.hpp"
#include "radiomics/imaging/nifti.hpp"

// Reading masks and contours on to an open scan, and writing masks.
namespace gynrisk::workbench {
namespace {

using text::Json;
using text::JsonCursor;

Json could_be_mask(Call& call) {
  return radiomics::could_be_mask(pixels_of(call, position(call.request["pixels"])));
}

/// Checks the `frames` of reference and the `series` that a DICOM object was drawn on, where both
/// it and the scan name them. Replies with any note.
Json check_source(Call& call) {
  const Scan& scan = scan_of(call);
  const auto series = call.request["series"].texts();
  const auto frames = call.request["frames"].texts();
  if (scan.series.empty() || std::ranges::contains(series, scan.series)) return {};
  if (!scan.frame.empty() && !frames.empty() && !std::ranges::contains(frames, scan.frame)) {
    throw Error("different_scan",
                "These contours were drawn on another examination: their frame of reference is not "
                "this scan's.");
  }
  return series.empty() ? ""
                        : "These contours were drawn on another series. Check that they fit this "
                          "one, as the patient may have moved.";
}

Json begin_mask(Call& call) {
  Scan& scan = scan_of(call);
  const JsonCursor label = call.request["label"];
  scan.mask.emplace(scan.image.geometry(), read_geometry(call.request["geometry"]),
                    label ? std::optional(float(label.number())) : std::nullopt);
  return {};
}

radiomics::MaskImport& mask_of(const Call& call) {
  auto& mask = scan_of(call).mask;
  if (!mask) throw Error("invalid_request", "No mask is being read.");
  return *mask;
}

/// A frame of a DICOM segmentation has its own `geometry`. A fractional one is inside from half of
/// `full`.
Json store_mask(Call& call) {
  radiomics::MaskImport& mask = mask_of(call);
  if (const JsonCursor own = call.request["geometry"]) mask.move_to(read_geometry(own));
  std::vector<float> values = pixels_of(call, mask.pixels_per_slice());
  if (const JsonCursor full = call.request["full"])
    std::ranges::for_each(values,
                          [least = full.number() / 2](float& value) { value = value >= least; });
  mask.add_slice(slice_of(call), values);
  return {};
}

Json labels(Call& call) {
  const auto counted = [](const auto& label) {
    return Json().set("label", double(label.first)).set("voxels", label.second);
  };
  return Json::list(mask_of(call).labels(), counted).or_else("[]");
}

Json finish_mask(Call& call) {
  auto mask = std::move(mask_of(call));
  scan_of(call).mask.reset();
  give_region(call, std::move(mask).finish());
  return {};
}

/// The input has the points of each contour in turn, as three doubles; `lengths` counts them.
Json contours(Call& call) {
  std::vector<radiomics::Contour> all;
  for (const JsonCursor& length : call.request["lengths"].items())
    all.push_back(take_bytes<radiomics::Vector>(call.input, position(length)));
  give_region(call, fill_contours(scan_of(call).image.geometry(), all));
  return {};
}

Json mask_header(Call& call) {
  call.output = nifti_mask_header(scan_of(call).image.geometry());
  return {};
}

}  // namespace

std::span<const Operation> mask_operations() {
  static constexpr std::array operations{
      Operation{"mask.could_be", could_be_mask}, Operation{"mask.check_source", check_source},
      Operation{"mask.begin", begin_mask},       Operation{"mask.store", store_mask},
      Operation{"mask.labels", labels},          Operation{"mask.finish", finish_mask},
      Operation{"mask.contours", contours},      Operation{"mask.nifti_header", mask_header},
  };
  return operations;
}

}  // namespace gynrisk::workbench
