#include <algorithm>
#include <array>

#include "api/workbench/scan.hpp"
#include "api/workbench/session.hpp"
#include "radiomics/imaging/phantom.hpp"
#include "radiomics/imaging/run_code.hpp"
#include "radiomics/imaging/series.hpp"
#include "radiomics/record.hpp"
#include "text/strings.hpp"

// Opening images and masks, which arrive a slice at a time as 32-bit floats.
namespace gynrisk::workbench {
namespace {

using radiomics::Geometry;
using radiomics::Vector;
using text::Json;
using text::JsonCursor;

Vector vector_of(const JsonCursor& place) {
  const auto numbers = place.numbers();
  if (numbers.size() != 3) place.refuse("must be three numbers");
  return {numbers[0], numbers[1], numbers[2]};
}

Geometry read_geometry(const JsonCursor& place) {
  Geometry geometry{.spacing = vector_of(place["spacing"]), .origin = vector_of(place["origin"])};
  const Vector size = vector_of(place["size"]);
  const auto axes = place["axes"].items();
  if (axes.size() != 3) place["axes"].refuse("must be three directions");
  for (std::size_t axis = 0; axis < 3; ++axis) {
    geometry.size[axis] = int(std::clamp(size[axis], 0.0, 1e9));
    geometry.axes[axis] = vector_of(axes[axis]);
  }
  return geometry;
}

Json listed(const auto& numbers) {
  return Json::list(numbers, [](auto number) { return Json(number); });
}

std::vector<radiomics::Series> series_of(const JsonCursor& slices) {
  std::vector<radiomics::SliceHeader> headers;
  for (const JsonCursor& slice : slices.items()) {
    const auto [size, spacing, origin, axes] = read_geometry(slice["geometry"]);
    headers.push_back({headers.size(),
                       slice["series"].text_or(""),
                       {size[0], size[1]},
                       {spacing[0], spacing[1]},
                       origin,
                       {axes[0], axes[1]},
                       slice["thickness"].number_or(0)});
  }
  return radiomics::split_series(headers);
}

Json keep(Call& call, radiomics::Image image, const radiomics::Acquisition& acquisition) {
  const auto [size, spacing, origin, axes] = image.geometry();
  call.session.scans[position(call.request["scan"])] =
      std::make_shared<Scan>(std::move(image), acquisition, std::nullopt);
  const auto sides = [](const Vector& axis) {
    return std::string{radiomics::orientation_label(radiomics::difference({}, axis)),
                       radiomics::orientation_label(axis)};
  };
  Json notes;
  if (radiomics::heading(axes[2]).axis != 2)
    notes.push("These slices are not axial. Features of one slice lie in their plane.");
  return Json()
      .set("geometry", Json()
                           .set("size", listed(size))
                           .set("spacing", listed(spacing))
                           .set("origin", listed(origin))
                           .set("axes", Json::list(axes, listed<Vector>)))
      .set("sides", Json::list(axes, sides))
      .set("acquisition", json_of(acquisition))
      .set("notes", notes.or_else("[]"));
}

/// Groups slices into series. Replies with each series' indices into the request's `slices`, sorted
/// by slice position.
Json split(Call& call) {
  return Json::list(series_of(call.request["slices"]), [](const auto& series) {
    return Json::list(series.slices, [](const auto& slice) { return slice.file; });
  });
}

Json begin_series(Call& call) {
  const auto geometry = radiomics::stack(radiomics::only_series(series_of(call.request["slices"])));
  const JsonCursor first = call.request["slices"].items().front();
  const auto recorded = [&](const char* key) {
    const double value = first[key].number_or(0);
    return value > 0 ? std::optional(value) : std::nullopt;
  };
  // DICOM requires Contrast/Bolus Agent of a CT with contrast, and lets it be empty. Scanners also
  // write it empty for plain scans, so that says nothing.
  std::optional<bool> contrast = false;
  if (first["agent"]) {
    const auto agent = text::trimmed(first["agent"].text());
    contrast = !text::same_words(agent, "none") && !text::same_words(agent, "no");
    if (agent.empty()) contrast.reset();
  }
  return keep(call, radiomics::Image(geometry),
              {geometry.spacing[0], recorded("thickness"), recorded("kvp"), contrast});
}

/// NIfTI and NRRD record the grid alone, so the slices' spacing stands for their thickness.
Json begin_volume(Call& call) {
  const auto geometry = read_geometry(call.request["geometry"]);
  return keep(call, radiomics::Image(geometry),
              {.pixel_spacing = geometry.spacing[0], .slice_thickness = geometry.spacing[2]});
}

std::vector<float> pixels_of(Call& call) {
  return take_bytes<float>(call.input, call.input.size() / sizeof(float));
}

int slice_of(const Call& call) { return int(position(call.request["slice"])); }

Json store(Call& call) {
  scan_of(call).image.store(slice_of(call), pixels_of(call));
  return {};
}

Json slice(Call& call) {
  append_bytes<float>(call.output, scan_of(call).image.slice(slice_of(call)));
  return {};
}

Json phantom(Call& call) {
  auto made = radiomics::make_phantom(position(call.request["seed"]),
                                      std::uint32_t(position(call.request["number"])));
  const auto runs = [](const radiomics::Region& region) {
    Json numbers;
    for (const auto& [slice, first, length] : encode(region))
      numbers.push(slice).push(first).push(length);
    return numbers;
  };
  const Json patient = Json()
                           .set("malignant", made.malignant)
                           .set("age", made.age)
                           .set("ca125", made.ca125)
                           .set("ascites", made.ascites);
  return keep(call, std::move(made.image), made.acquisition)
      .set("patient", patient)
      .set("regions", Json().push(runs(made.first_reader)).push(runs(made.second_reader)));
}

Json close(Call& call) {
  call.session.scans.erase(position(call.request["scan"]));
  return {};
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

Json store_mask(Call& call) {
  mask_of(call).add_slice(slice_of(call), pixels_of(call));
  return {};
}

Json finish_mask(Call& call) {
  auto mask = std::move(mask_of(call));
  scan_of(call).mask.reset();
  append_bytes<radiomics::Stretch>(call.output, encode(std::move(mask).finish()));
  return {};
}

constexpr std::array operations{
    Operation{"scan.split", split},
    Operation{"scan.begin_series", begin_series},
    Operation{"scan.begin_volume", begin_volume},
    Operation{"scan.store", store},
    Operation{"scan.slice", slice},
    Operation{"scan.phantom", phantom},
    Operation{"scan.close", close},
    Operation{"mask.begin", begin_mask},
    Operation{"mask.store", store_mask},
    Operation{"mask.finish", finish_mask},
};

}  // namespace

Scan& scan_of(const Call& call) {
  const auto found = call.session.scans.find(position(call.request["scan"]));
  if (found == call.session.scans.end()) throw Error("closed", "The scan has been closed.");
  return *found->second;
}

std::span<const Operation> scan_operations() { return operations; }

}  // namespace gynrisk::workbench
