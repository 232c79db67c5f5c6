#include "radiomics/imaging/series.hpp"

#include <algorithm>
#include <cmath>

#include "error.hpp"
#include "text/numbers.hpp"

namespace gynrisk::radiomics {
namespace {

/// Slices nearer to each other than this, in millimetres, are at the same position.
constexpr double same_position = 1e-3;
/// Spacings and cosines differ from file to file in their last printed digits.
constexpr double header_tolerance = 1e-4;
/// In voxels: scanners round positions to as little as a tenth of a millimetre.
constexpr double place_tolerance = 0.1;

Geometry geometry_of(const SliceHeader& slice) {
  return {{slice.size[0], slice.size[1], 1},
          {slice.spacing[0], slice.spacing[1], 1},
          slice.position,
          {slice.axes[0], slice.axes[1], cross(slice.axes[0], slice.axes[1])}};
}

bool belong_together(const SliceHeader& a, const SliceHeader& b) {
  const auto agree = [&](int axis) {
    return std::abs(a.spacing[axis] / b.spacing[axis] - 1) <= header_tolerance &&
           distance(a.axes[axis], b.axes[axis]) <= header_tolerance;
  };
  return a.size == b.size && a.series == b.series && agree(0) && agree(1);
}

/// From each slice to the next, along their normal.
std::vector<double> steps_between(std::span<const SliceHeader> slices) {
  const Vector normal = geometry_of(slices.front()).axes[2];
  std::vector<double> steps;
  for (std::size_t k = 1; k < slices.size(); ++k) {
    steps.push_back(dot(difference(slices[k].position, slices[k - 1].position), normal));
  }
  return steps;
}

std::vector<Gap> find_gaps(std::span<const double> steps) {
  std::vector<double> real_steps;
  for (const double step : steps) {
    if (step >= same_position) real_steps.push_back(step);
  }
  if (real_steps.empty()) return {};
  std::ranges::sort(real_steps);
  const double usual = real_steps[(real_steps.size() - 1) / 2];
  std::vector<Gap> gaps;
  for (std::size_t k = 0; k < steps.size(); ++k) {
    const double ratio = std::min(steps[k] / usual, 1e9);
    if (ratio > 1.5) gaps.push_back({k, steps[k], int(std::round(ratio)) - 1});
  }
  return gaps;
}

std::string pair_after(std::size_t slice) {
  return "Slices " + std::to_string(slice + 1) + " and " + std::to_string(slice + 2);
}

void check_complete(const Series& series, std::span<const double> steps) {
  for (std::size_t k = 0; k < steps.size(); ++k) {
    if (steps[k] >= same_position) continue;
    throw Error("repeated_slices", pair_after(k) +
                                       " are at the same position: a file is there twice, or the "
                                       "series holds more than one phase.");
  }
  if (series.gaps.empty()) return;
  const Gap& gap = series.gaps.front();
  std::string message = pair_after(gap.after) + " are " + text::plain(gap.millimetres, 6) +
                        " mm apart: " + text::plain(gap.missing) +
                        (gap.missing == 1 ? " slice is" : " slices are") + " missing there.";
  if (series.gaps.size() > 1) {
    message += " The series has " + std::to_string(series.gaps.size()) + " gaps in all.";
  }
  message += " Export the whole series again.";
  throw Error("missing_slices", message);
}

}  // namespace

std::vector<Series> split_series(std::span<const SliceHeader> headers) {
  if (headers.size() > max_files) {
    throw Error("too_many_files", "There are " + std::to_string(headers.size()) +
                                      " slices. The limit is " + std::to_string(max_files) + ".");
  }
  std::vector<Series> all;
  for (const SliceHeader& header : headers) {
    check(geometry_of(header));
    auto home = std::ranges::find_if(
        all, [&](const Series& series) { return belong_together(series.slices.front(), header); });
    if (home == all.end()) home = all.emplace(home);
    home->slices.push_back(header);
  }
  for (auto& [slices, gaps] : all) {
    const Vector normal = geometry_of(slices.front()).axes[2];
    std::ranges::stable_sort(slices, {},
                             [&](const SliceHeader& slice) { return dot(slice.position, normal); });
    gaps = find_gaps(steps_between(slices));
  }
  std::ranges::stable_sort(all, {},
                           [](const Series& series) { return -std::ssize(series.slices); });
  return all;
}

const Series& only_series(std::span<const Series> series) {
  if (series.empty()) throw Error("no_slices", "There are no slices.");
  if (series.size() == 1) return series.front();
  throw Error("several_series", "The files hold " + std::to_string(series.size()) +
                                    " series. Choose one, or give each its own folder.");
}

Geometry stack(const Series& series) {
  const auto& slices = series.slices;
  if (slices.empty()) throw Error("no_slices", "There are no slices.");
  check_complete(series, steps_between(slices));

  Geometry geometry = geometry_of(slices.front());
  geometry.size[2] = int(slices.size());
  if (slices.size() == 1 && slices.front().thickness <= 0) {
    throw Error("invalid_geometry",
                "The slice does not record its thickness. Open the whole series.");
  }
  geometry.spacing[2] = slices.size() == 1
                            ? slices.front().thickness
                            : geometry.place(slices.back().position)[2] / (geometry.size[2] - 1);
  check(geometry);

  for (int k = 0; k < geometry.size[2]; ++k) {
    const auto [x, y, z] = geometry.place(slices[k].position);
    if (std::abs(z - k) > place_tolerance) {
      throw Error("uneven_slices", "The slices are not evenly spaced: slice " + text::plain(k + 1) +
                                       " is " +
                                       text::plain(std::abs(z - k) * geometry.spacing[2], 6) +
                                       " mm from its place.");
    }
    if (std::max(std::abs(x), std::abs(y)) > place_tolerance) {
      throw Error("tilted_slices", "Slice " + text::plain(k + 1) +
                                       " is shifted sideways from the first, as by a tilted "
                                       "gantry. Export an axial reconstruction without tilt. Or "
                                       "open only the file of the slice with the largest diameter, "
                                       "which is all that li-2d measures.");
    }
  }
  return geometry;
}

}  // namespace gynrisk::radiomics
