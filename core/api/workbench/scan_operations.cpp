#include <algorithm>
#include <array>

#include "api/workbench/scan.hpp"
#include "api/workbench/session.hpp"
#include "radiomics/imaging/dicom_tags.hpp"
#include "radiomics/imaging/nifti.hpp"
#include "radiomics/imaging/nrrd.hpp"
#include "radiomics/imaging/phantom.hpp"
#include "radiomics/imaging/run_code.hpp"
#include "radiomics/imaging/series.hpp"
#include "radiomics/record.hpp"

// Opening images, which arrive a slice at a time as their files store them, and viewing them.
namespace gynrisk::workbench {
namespace {

using radiomics::Geometry;
using radiomics::Vector;
using text::Json;
using text::JsonCursor;

std::vector<radiomics::Series> series_of(const JsonCursor& slices) {
  std::vector<radiomics::SliceHeader> headers;
  for (const JsonCursor& slice : slices.items()) {
    const auto [size, spacing, origin, axes] = read_geometry(slice["geometry"]);
    headers.push_back({.file = headers.size(),
                       .series = slice["series"].text_or(""),
                       .size = {size[0], size[1]},
                       .spacing = {spacing[0], spacing[1]},
                       .position = origin,
                       .axes = {axes[0], axes[1]},
                       .thickness = slice["thickness"].number_or(0),
                       .phase = slice["phase"].text_or(""),
                       .instance = slice["instance"].number_or(0),
                       .is_copy = slice["is_copy"].flag(),
                       .is_frame = slice["is_frame"].flag()});
  }
  return radiomics::split_series(headers);
}

radiomics::ValueTags value_tags_of(const JsonCursor& slice) {
  return {slice["modality"].text_or(""), slice["image_type"].text_or(""),
          slice["has_rescale"].flag(), slice["rescale_type"].text_or("")};
}

Json keep(Call& call, Scan scan, Json notes = {}) {
  const Geometry geometry = scan.image.geometry();
  const Json acquisition = json_of(scan.acquisition);
  call.session.scans[position(call.request["scan"])] = std::make_shared<Scan>(std::move(scan));
  const auto sides = [](const Vector& axis) {
    return std::string{radiomics::orientation_label(radiomics::difference({}, axis)),
                       radiomics::orientation_label(axis)};
  };
  if (radiomics::heading(geometry.axes[2]).axis != 2)
    notes.push("These slices are not axial. Features of one slice lie in their plane.");
  if (is_tilted(geometry))
    notes.push(
        "The gantry was tilted. Features that look across slices are measured on an upright, "
        "interpolated grid.");
  return Json()
      .set("geometry", json_of(geometry))
      .set("sides", Json::list(geometry.axes, sides))
      .set("acquisition", acquisition)
      .set("notes", notes.or_else("[]"));
}

/// Groups slices into series, each with its indices into the request's `slices` in rising position.
Json split(Call& call) {
  const auto given = call.request["slices"].items();
  return Json::list(series_of(call.request["slices"]), [&](const radiomics::Series& series) {
    const auto is_scout = [&](const auto& slice) {
      return is_localiser(value_tags_of(given[slice.file]));
    };
    return Json()
        .set("slices", Json::list(series.slices, [](const auto& slice) { return slice.file; }))
        .set("phase", series.phase)
        .set("is_localiser", std::ranges::all_of(series.slices, is_scout));
  });
}

Json begin_series(Call& call) {
  const auto geometry = radiomics::stack(radiomics::only_series(series_of(call.request["slices"])));
  const auto slices = call.request["slices"].items();
  std::optional<std::string> doubt;
  for (const JsonCursor& slice : slices) {
    if (auto note = check_hounsfield(value_tags_of(slice))) doubt = std::move(note);
  }
  const auto recorded = [](const JsonCursor& place) {
    return place.number_or(0) > 0 ? std::optional(place.number()) : std::nullopt;
  };
  const JsonCursor bolus = call.request["contrast"];
  const radiomics::ContrastTags contrast{
      bolus["agent"] ? std::optional(bolus["agent"].text()) : std::nullopt,
      bolus["route"].text_or(""), bolus["ingredient"].text_or(""), bolus["volume"].number_or(0)};
  return keep(call,
              {radiomics::Image(geometry),
               {geometry.spacing[0], recorded(slices[0]["thickness"]),
                recorded(call.request["kvp"]), had_contrast(contrast), slice_distance(geometry)},
               call.request["frame"].text_or(""),
               slices[0]["series"].text_or("")},
              doubt ? Json().push(doubt) : Json());
}

/// NIfTI and NRRD record the grid alone, so the slices' spacing stands for their thickness.
Json begin_volume(Call& call) {
  radiomics::Image image(read_geometry(call.request["geometry"]));
  const radiomics::Acquisition acquisition{.pixel_spacing = image.geometry().spacing[0],
                                           .slice_thickness = slice_distance(image.geometry()),
                                           .slice_spacing = slice_distance(image.geometry())};
  return keep(call, {std::move(image), acquisition});
}

Json nifti_header(Call& call) {
  constexpr std::array types{"float32", "float64", "int8",   "uint8", "int16",
                             "uint16",  "int32",   "uint32", "int64", "uint64"};
  auto header = radiomics::read_nifti_header(call.input);
  if (!header.has_spacing) header.geometry.spacing = {1, 1, 1};
  check(header.geometry);
  const auto& format = header.format;
  return Json()
      .set("geometry", json_of(header.geometry))
      .set("format", Json()
                         .set("type", types[std::size_t(format.type)])
                         .set("big_endian", format.big_endian)
                         .set("slope", format.slope)
                         .set("intercept", format.intercept))
      .set("offset", header.offset)
      .set("has_spacing", header.has_spacing)
      .set("has_orientation", header.has_orientation)
      .set("forms_differ", header.forms_differ);
}

/// The request's `grid` has the header's own steps in place of unit axes.
Json nrrd_geometry(Call& call) {
  const Geometry stated = read_geometry(call.request["grid"]);
  auto units = call.request["units"].texts();
  units.resize(3);
  const Geometry geometry = radiomics::geometry_of({stated.size,
                                                    call.request["space"].text_or(""),
                                                    stated.axes,
                                                    stated.origin,
                                                    {units[0], units[1], units[2]}});
  check(geometry);
  return json_of(geometry);
}

Json store(Call& call) {
  radiomics::Image& image = scan_of(call).image;
  image.store(slice_of(call), pixels_of(call, image.geometry().pixels_per_slice()));
  return {};
}

Json fingerprint(Call& call) { return scan_of(call).image.fingerprint(); }

Json slice(Call& call) {
  append_bytes<float>(call.output, scan_of(call).image.slice(slice_of(call)));
  return {};
}

/// One column (`axis` 0) or one row (`axis` 1) of every slice in turn.
Json section(Call& call) {
  const radiomics::Image& image = scan_of(call).image;
  const radiomics::Index& size = image.geometry().size;
  const std::size_t axis = position(call.request["axis"]);
  const auto index = int(position(call.request["index"]));
  if (axis > 1 || index >= size[axis])
    throw Error("no_such_slice", "That section is outside the image.");
  std::vector<float> values;
  for (int z = 0; z < size[2]; ++z) {
    for (int i = 0; i < size[1 - axis]; ++i)
      values.push_back(image.at({axis == 0 ? index : i, axis == 0 ? i : index, z}));
  }
  append_bytes<float>(call.output, values);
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
  const std::string identity = made.image.fingerprint();
  return keep(call, {std::move(made.image), made.acquisition})
      .set("fingerprint", identity)
      .set("patient", patient)
      .set("regions", Json().push(runs(made.first_reader)).push(runs(made.second_reader)));
}

Json close_scan(Call& call) {
  call.session.scans.erase(position(call.request["scan"]));
  return {};
}

}  // namespace

std::span<const Operation> scan_operations() {
  static constexpr std::array operations{
      Operation{"scan.split", split},
      Operation{"scan.begin_series", begin_series},
      Operation{"scan.begin_volume", begin_volume},
      Operation{"scan.nifti_header", nifti_header},
      Operation{"scan.nrrd_geometry", nrrd_geometry},
      Operation{"scan.store", store},
      Operation{"scan.fingerprint", fingerprint},
      Operation{"scan.slice", slice},
      Operation{"scan.section", section},
      Operation{"scan.phantom", phantom},
      Operation{"scan.close", close_scan},
  };
  return operations;
}

}  // namespace gynrisk::workbench
