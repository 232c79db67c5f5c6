#include <algorithm>
#include <array>
#include <cmath>

#include "api/workbench/scan.hpp"
#include "radiomics/features/extraction.hpp"
#include "radiomics/imaging/between_slices.hpp"
#include "radiomics/imaging/diameter.hpp"
#include "radiomics/imaging/drawing.hpp"
#include "radiomics/imaging/growing.hpp"
#include "radiomics/imaging/perturbation.hpp"
#include "radiomics/imaging/pieces.hpp"

// Drawing regions, and their sizes.
namespace gynrisk::workbench {
namespace {

using radiomics::Region;
using text::Json;
using text::JsonCursor;

std::vector<radiomics::Point> points_of(const Call& call) {
  std::vector<radiomics::Point> points;
  for (const auto& point : call.request["points"].items())
    points.push_back({point["x"].number(), point["y"].number()});
  return points;
}

Json draw(Call& call) {
  Region region = take_region(call);
  const auto ink = call.request["erase"].flag() ? radiomics::Ink::erase : radiomics::Ink::draw;
  if (const auto radius = call.request["radius"]) {
    stroke(region, slice_of(call), points_of(call), radius.number(), ink);
  } else {
    fill_polygon(region, slice_of(call), points_of(call), ink);
  }
  give_region(call, region);
  return {};
}

Json grow(Call& call) {
  const JsonCursor& request = call.request;
  const auto pixel = [&](const char* key) {
    return int(std::clamp(std::round(request[key].number()), -1.0, 1e6));
  };
  const auto end = [&](const char* key) {
    return request[key] ? std::optional(request[key].number()) : std::nullopt;
  };
  Region region = take_region(call);
  const auto grown = grow(region, scan_of(call).image,
                          {.seed = {pixel("x"), pixel("y"), pixel("slice")},
                           .low = end("low"),
                           .high = end("high"),
                           .reach = request["reach"].number(),
                           .one_slice = request["one_slice"].flag(),
                           .fill_holes = request["fill_holes"].flag()});
  give_region(call, region);
  return Json()
      .set("low", grown.low)
      .set("high", grown.high)
      .set("stopped_by_reach", grown.stopped_by_reach);
}

Json fill_between(Call& call) {
  Region region = take_region(call);
  fill_between_slices(region);
  give_region(call, region);
  return {};
}

Json keep_largest(Call& call) {
  const auto all = pieces(take_region(call));
  if (!all.empty())
    give_region(call, decode(scan_of(call).image.geometry(), all.front().stretches));
  return {};
}

Json perturb(Call& call) {
  const auto how = call.request["how"].one_of(
      {"grown", "shrunk", "next_column", "previous_column", "next_row", "previous_row"});
  give_region(call, perturbed(take_region(call), radiomics::Perturbation(how)));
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
  const auto found = largest_slice(with_values(scan_of(call).image, take_region(call)));
  return found ? Json().set("slice", found->slice).set("diameter", found->diameter) : Json();
}

Json extent(Call& call) {
  const Region region = take_region(call);
  const auto& geometry = region.geometry();
  const auto all = pieces(region);
  const std::size_t drawn = voxel_count(region);
  const std::size_t valued = voxel_count(with_values(scan_of(call).image, region));
  Json notes;
  if (all.size() > 1) {
    notes.push("The region is in " + std::to_string(all.size()) +
               " separate pieces. The largest has " + std::to_string(all.front().voxels) +
               " of its " + std::to_string(drawn) + " voxels.");
  }
  if (valued < drawn) {
    notes.push("Voxels of the region that are padding or have no value, and are left out: " +
               std::to_string(drawn - valued) + ".");
  }
  return Json()
      .set("voxels", valued)
      .set("millilitres", double(valued) * geometry.spacing[0] * geometry.spacing[1] *
                              slice_distance(geometry) / 1000)
      .set("pieces", all.size())
      .set("skipped_slices", skipped_slices(region))
      .set("notes", notes.or_else("[]"));
}

Json overlap(Call& call) {
  const Region first = take_region(call, position(call.request["first_bytes"]));
  return dice(first, take_region(call));
}

}  // namespace

std::span<const Operation> region_operations() {
  static constexpr std::array operations{
      Operation{"region.draw", draw},
      Operation{"region.grow", grow},
      Operation{"region.fill_between", fill_between},
      Operation{"region.keep_largest", keep_largest},
      Operation{"region.perturb", perturb},
      Operation{"region.largest", largest},
      Operation{"region.extent", extent},
      Operation{"region.overlap", overlap},
      Operation{"scan.calliper", calliper},
  };
  return operations;
}

}  // namespace gynrisk::workbench
