#include "radiomics/imaging/series.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "error.hpp"
#include "text/numbers.hpp"

namespace gynrisk::radiomics {
namespace {

/// Slices nearer to each other than this, in millimetres, are at the same position.
constexpr double same_position = 1e-3;
/// Spacings and cosines differ from file to file in their last printed digits.
constexpr double header_tolerance = 1e-4;
/// In voxels: scanners round positions to as little as a tenth of a millimetre.
constexpr double slice_tolerance = 0.1;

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

bool has_repeats(std::span<const SliceHeader> slices) {
  return std::ranges::any_of(steps_between(slices),
                             [](double step) { return step < same_position; });
}

using Phases = std::vector<std::vector<SliceHeader>>;

Phases by_phase_tag(std::span<const SliceHeader> slices) {
  // Shorter first, so that phase 10 follows phase 9.
  std::map<std::pair<std::size_t, std::string>, std::vector<SliceHeader>> tagged;
  for (const SliceHeader& slice : slices)
    tagged[{slice.phase.size(), slice.phase}].push_back(slice);
  Phases phases;
  for (auto& [tag, phase] : tagged) phases.push_back(std::move(phase));
  return phases;
}

/// Without tags, each pass must be numbered wholly after the one before and be as long.
Phases by_instance(std::vector<SliceHeader> slices) {
  const auto steps = steps_between(slices);
  const auto positions = 1 + std::size_t(std::ranges::count_if(
                                 steps, [](double step) { return step >= same_position; }));
  std::vector<double> numbers;
  numbers.reserve(slices.size());
  for (const SliceHeader& slice : slices) numbers.push_back(slice.instance);
  std::ranges::sort(numbers);
  if (slices.size() % positions != 0 || std::ranges::adjacent_find(numbers) != numbers.end())
    return {};
  Phases phases(slices.size() / positions);
  for (SliceHeader& slice : slices) {
    const auto rank =
        std::size_t(std::ranges::lower_bound(numbers, slice.instance) - numbers.begin());
    phases[rank / positions].push_back(std::move(slice));
  }
  return phases;
}

/// Takes slices in rising position. Those that cannot be told apart stay together, to be refused.
Phases phases_of(const std::vector<SliceHeader>& slices) {
  if (!has_repeats(slices)) return {slices};
  for (Phases phases : {by_phase_tag(slices), by_instance(slices)}) {
    if (!phases.empty() && std::ranges::none_of(phases, has_repeats)) return phases;
  }
  return {slices};
}

std::string pair_after(std::size_t slice) {
  return "Slices " + std::to_string(slice + 1) + " and " + std::to_string(slice + 2);
}

void check_complete(const Series& series, std::span<const double> steps) {
  for (std::size_t k = 0; k < steps.size(); ++k) {
    if (steps[k] >= same_position) continue;
    throw Error("repeated_slices",
                pair_after(k) +
                    " are at the same position with different pixels, and nothing says which "
                    "phase each belongs to. Export one phase alone.");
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
  std::ranges::stable_sort(all, {}, [](const Series& series) {
    return std::pair(series.slices.front().is_frame, -std::ssize(series.slices));
  });
  std::vector<Series> later;
  for (Series& series : all) {
    auto& slices = series.slices;
    slices.erase(
        std::remove_if(slices.begin() + 1, slices.end(), std::mem_fn(&SliceHeader::is_copy)),
        slices.end());
    const Vector normal = geometry_of(slices.front()).axes[2];
    std::ranges::stable_sort(slices, {},
                             [&](const SliceHeader& slice) { return dot(slice.position, normal); });
    const Phases phases = phases_of(slices);
    for (std::size_t k = 0; k < phases.size(); ++k) {
      (k == 0 ? series : later.emplace_back()) = {phases[k], find_gaps(steps_between(phases[k])),
                                                  phases.size() > 1 ? int(k) + 1 : 0};
    }
  }
  all.insert(all.end(), later.begin(), later.end());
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
  if (const auto [x, y, z] = geometry.place(slices.back().position);
      std::max(std::abs(x), std::abs(y)) > slice_tolerance) {
    const Vector through = difference(slices.back().position, geometry.origin);
    geometry.axes[2] = unit(through);
    geometry.spacing[2] = distance(through, {}) / (geometry.size[2] - 1);
  }
  check(geometry);

  for (int k = 0; k < geometry.size[2]; ++k) {
    const auto [x, y, z] = geometry.place(slices[k].position);
    if (std::abs(z - k) > slice_tolerance) {
      throw Error("uneven_slices", "The slices are not evenly spaced: slice " + text::plain(k + 1) +
                                       " is " +
                                       text::plain(std::abs(z - k) * geometry.spacing[2], 6) +
                                       " mm from its place.");
    }
    if (std::max(std::abs(x), std::abs(y)) > slice_tolerance) {
      throw Error(
          "tilted_slices",
          "Slice " + text::plain(k + 1) +
              " is shifted sideways, out of line with the others. Export the series again.");
    }
  }
  return geometry;
}

}  // namespace gynrisk::radiomics
