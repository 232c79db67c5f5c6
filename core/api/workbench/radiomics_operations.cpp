#include <array>

#include "api/workbench/scan.hpp"
#include "radiomics/features/extraction.hpp"
#include "radiomics/imaging/diameter.hpp"
#include "radiomics/imaging/drawing.hpp"
#include "radiomics/imaging/region.hpp"
#include "radiomics/imaging/run_code.hpp"
#include "radiomics/record.hpp"

// Drawing and measuring regions, which travel as the bytes of their stretches.
namespace gynrisk::workbench {
namespace {

using radiomics::Region;
using radiomics::Stretch;
using text::Json;

Region take_region(Call& call, std::size_t bytes) {
  return decode(scan_of(call).image.geometry(),
                take_bytes<Stretch>(call.input, bytes / sizeof(Stretch)));
}

Region take_region(Call& call) { return take_region(call, call.input.size()); }

std::vector<radiomics::Point> points_of(const Call& call) {
  std::vector<radiomics::Point> points;
  for (const auto& point : call.request["points"].items())
    points.push_back({point["x"].number(), point["y"].number()});
  return points;
}

Json draw(Call& call) {
  Region region = take_region(call);
  const auto slice = int(position(call.request["slice"]));
  const auto ink = call.request["erase"].flag() ? radiomics::Ink::erase : radiomics::Ink::draw;
  if (const auto radius = call.request["radius"]) {
    stroke(region, slice, points_of(call), radius.number(), ink);
  } else {
    fill_polygon(region, slice, points_of(call), ink);
  }
  append_bytes<Stretch>(call.output, encode(region));
  return {};
}

Json calliper(Call& call) {
  const auto& geometry = scan_of(call).image.geometry();
  const auto ends = points_of(call);
  if (ends.size() != 2) call.request["points"].refuse("must be two");
  return radiomics::distance(geometry.position({ends[0].x, ends[0].y, 0}),
                             geometry.position({ends[1].x, ends[1].y, 0}));
}

Json largest(Call& call) {
  const auto found = largest_slice(take_region(call));
  return found ? Json().set("slice", found->slice).set("diameter", found->diameter) : Json();
}

Json overlap(Call& call) {
  const Region first = take_region(call, position(call.request["first_bytes"]));
  return dice(first, take_region(call));
}

Json features(Call& call) {
  const Scan& scan = scan_of(call);
  const auto settings = radiomics::read_settings(call.request["settings"]);
  const auto found = extract(scan.image, take_region(call), settings);
  Json values;
  Json reasons;
  for (const auto& [name, value] : found.features) {
    values.set(name, value ? Json(*value) : Json::verbatim("null"));
    if (value) continue;
    const auto [code, message] = reason(value.error());
    reasons.set(name, Json().set("code", code).set("message", message));
  }
  return Json()
      .set("features", values)
      .set("missing", reasons.or_else("{}"))
      .set("slice", found.slice)
      .set("voxels", found.voxels)
      .set("grey_levels", found.grey_levels)
      .set("settings", json_of(settings))
      .set("acquisition", json_of(scan.acquisition));
}

Json presets(Call& /*call*/) {
  Json all;
  for (const auto& [name, settings] : radiomics::presets()) all.set(name, json_of(settings));
  return all;
}

Json settings(Call& call) { return json_of(radiomics::read_settings(call.request["settings"])); }

/// Checks a model file's `radiomics`, and names the features that its settings give.
Json names(Call& call) {
  call.request.allow({"settings", "scans"});
  radiomics::read_training_scans(call.request["scans"]);
  return feature_names(radiomics::read_settings(call.request["settings"]));
}

Json mismatches(Call& call) {
  const auto found = radiomics::mismatches(radiomics::read_acquisition(call.request["acquisition"]),
                                           radiomics::read_training_scans(call.request["scans"]));
  const auto worded = [](const auto& one) {
    return Json().set("code", one.code).set("message", one.message);
  };
  return Json::list(found, worded).or_else("[]");
}

constexpr std::array operations{
    Operation{"region.draw", draw},          Operation{"region.largest", largest},
    Operation{"region.overlap", overlap},    Operation{"region.features", features},
    Operation{"scan.calliper", calliper},    Operation{"radiomics.mismatches", mismatches},
    Operation{"radiomics.presets", presets}, Operation{"radiomics.settings", settings},
    Operation{"radiomics.names", names},
};

}  // namespace

std::span<const Operation> radiomics_operations() { return operations; }

}  // namespace gynrisk::workbench
