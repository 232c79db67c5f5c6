#include "api/workbench/scan.hpp"

#include <algorithm>

#include "api/workbench/session.hpp"
#include "radiomics/imaging/pixel_format.hpp"
#include "radiomics/imaging/run_code.hpp"

namespace gynrisk::workbench {

using radiomics::Geometry;
using radiomics::Stretch;
using radiomics::Vector;
using text::Json;
using text::JsonCursor;

Scan& scan_of(const Call& call) {
  const auto found = call.session.scans.find(position(call.request["scan"]));
  if (found == call.session.scans.end()) throw Error("closed", "The scan has been closed.");
  return *found->second;
}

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

Json json_of(const Geometry& geometry) {
  const auto listed = [](const auto& numbers) {
    return Json::list(numbers, [](auto number) { return Json(number); });
  };
  return Json()
      .set("size", listed(geometry.size))
      .set("spacing", listed(geometry.spacing))
      .set("origin", listed(geometry.origin))
      .set("axes", Json::list(geometry.axes, listed));
}

int slice_of(const Call& call) { return int(position(call.request["slice"])); }

std::vector<float> pixels_of(const Call& call, std::size_t count) {
  const JsonCursor given = call.request["format"];
  const auto whole = [&](const char* key, std::size_t usual) {
    return given[key] ? position(given[key]) : usual;
  };
  radiomics::PixelFormat format{.type = radiomics::PixelType(given["type"].one_of(
                                    {"float32", "float64", "int8", "uint8", "int16", "uint16",
                                     "int32", "uint32", "int64", "uint64", "bit"})),
                                .big_endian = given["big_endian"].flag(),
                                .bits = int(whole("bits", 0)),
                                .first = whole("first", 0),
                                .step = whole("step", 1),
                                .slope = given["slope"].number_or(1),
                                .intercept = given["intercept"].number_or(0)};
  if (const auto ends = given["padding"].numbers(); !ends.empty())
    format.padding = {ends.front(), ends.back()};
  return decode_pixels(call.input, format, count);
}

radiomics::Region take_region(Call& call, std::optional<std::size_t> bytes) {
  return decode(
      scan_of(call).image.geometry(),
      take_bytes<Stretch>(call.input, bytes.value_or(call.input.size()) / sizeof(Stretch)));
}

void give_region(Call& call, const radiomics::Region& region) {
  append_bytes<Stretch>(call.output, encode(region));
}

}  // namespace gynrisk::workbench
