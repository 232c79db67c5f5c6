#include "radiomics/imaging/acquisition.hpp"

#include <algorithm>
#include <cmath>

#include "error.hpp"
#include "text/numbers.hpp"

namespace gynrisk::radiomics {
namespace {

constexpr double allowance = 0.01;

struct Measurement {
  const char* code;
  const char* name;
  const char* unit;
  std::optional<double> Acquisition::* value;
  std::optional<TrainingScans::Range> TrainingScans::* range;

  [[nodiscard]] std::optional<double> of(const Acquisition& scan) const {
    const std::optional<double> found = scan.*value;
    if (!found || (*found > 0 && std::isfinite(*found))) return found;
    throw Error("invalid_acquisition", std::string("A scan's ") + name + " is " +
                                           text::plain(*found, 6) + unit +
                                           ". It must be a number above 0.");
  }
};

constexpr Measurement measurements[]{
    {"pixel_spacing", "pixel spacing", " mm", &Acquisition::pixel_spacing,
     &TrainingScans::pixel_spacing},
    {"slice_thickness", "slice thickness", " mm", &Acquisition::slice_thickness,
     &TrainingScans::slice_thickness},
    {"slice_spacing", "slice spacing", " mm", &Acquisition::slice_spacing,
     &TrainingScans::slice_spacing},
    {"kvp", "tube voltage", " kVp", &Acquisition::kvp, &TrainingScans::kvp},
};

std::string kind(bool contrast) { return contrast ? "contrast-enhanced" : "unenhanced"; }

}  // namespace

TrainingScans summarise(std::span<const Acquisition> scans) {
  TrainingScans training;
  bool enhanced = false;
  bool unenhanced = false;
  for (const Acquisition& scan : scans) {
    for (const Measurement& measurement : measurements) {
      const std::optional<double> value = measurement.of(scan);
      if (!value) continue;
      auto& range = training.*measurement.range;
      const auto [low, high] = range.value_or(TrainingScans::Range{*value, *value});
      range = {std::min(low, *value), std::max(high, *value)};
    }
    if (scan.contrast) (*scan.contrast ? enhanced : unenhanced) = true;
  }
  if (enhanced != unenhanced) training.contrast = enhanced;
  return training;
}

std::vector<Mismatch> mismatches(const Acquisition& scan, const TrainingScans& training) {
  std::vector<Mismatch> found;
  for (const Measurement& measurement : measurements) {
    const std::optional<double> value = measurement.of(scan);
    const auto& range = training.*measurement.range;
    if (!range) continue;
    const auto [low, high] = *range;
    if (value && *value >= low * (1 - allowance) && *value <= high * (1 + allowance)) continue;
    found.push_back({measurement.code,
                     std::string("This scan's ") + measurement.name + " is " +
                         (value ? text::plain(*value, 6) + measurement.unit : "not recorded") +
                         ". The training scans had " + text::plain(low, 6) +
                         (high > low ? " to " + text::plain(high, 6) : "") + measurement.unit +
                         "."});
  }
  if (training.contrast && scan.contrast != training.contrast) {
    found.push_back(
        {"contrast", (scan.contrast ? "This scan is " + kind(*scan.contrast)
                                    : "This scan does not record whether contrast was given") +
                         ". The training scans were " + kind(*training.contrast) + "."});
  }
  return found;
}

}  // namespace gynrisk::radiomics
