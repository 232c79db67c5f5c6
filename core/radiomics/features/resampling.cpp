#include "radiomics/features/resampling.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "radiomics/features/line_interpolation.hpp"

namespace gynrisk::radiomics {
namespace {

/// The threshold for being inside the region. It is just under 0.5, so that a new voxel halfway
/// between two old ones is inside whichever way its weights round.
constexpr double half = 0.5 - 1e-9;

/// The new voxels along one axis, in old voxels.
struct Line {
  double start;
  double step;
  double count;
  /// How far each slice lies from the one before along this axis.
  double shear = 0;

  /// Their places on a slice, counted from the old voxel `first`.
  [[nodiscard]] std::vector<double> places(int first, double slices_from_middle = 0) const {
    std::vector<double> all;
    all.reserve(std::size_t(count));
    for (int i = 0; i < count; ++i)
      all.push_back(start + i * step - shear * slices_from_middle - first);
    return all;
  }
};

/// The new voxels that the old ones from `low` to `high` can bring inside. The grid goes on for
/// `spare` old voxels beyond either end of the image.
Line line_over(double low, double high, int size, double step, double spare = 0) {
  // NIfTI keeps spacings in single precision, whose error must not add a voxel to the grid.
  const double new_size = std::ceil(size / step * (1 - 1e-6));
  const double origin = (size - 1 - (new_size - 1) * step) / 2;
  const double more = std::ceil(spare / step);
  const double first = std::max(-more, std::floor((low - 0.5 - origin) / step));
  const double last = std::min(new_size - 1 + more, std::ceil((high + 0.5 - origin) / step));
  return {origin + first * step, step, last - first + 1};
}

std::vector<double> transposed(std::span<const double> values, std::size_t width) {
  const std::size_t height = values.size() / width;
  std::vector<double> turned(values.size());
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) turned[x * height + y] = values[y * width + x];
  }
  return turned;
}

/// Where the new voxels lie among those of a part of the image.
struct Sampling {
  std::array<Line, 3> lines;
  Box source;
  Index image_size;

  /// One slice along its rows and then its columns. Where a shear leaves the image, it is NaN.
  [[nodiscard]] std::vector<double> within_slice(std::vector<double> values, int slice,
                                                 Interpolation how) const {
    for (int axis = 0; axis < 2; ++axis) {
      const std::size_t length = source.high[axis] - source.low[axis] + 1;
      const std::size_t lanes = values.size() / length;
      const int middle = (image_size[2] - 1) / 2;
      const auto places = lines[axis].places(source.low[axis], slice - middle);
      values = interpolate_lines(transposed(values, length), lanes, places, how);
      for (std::size_t i = 0; lines[axis].shear != 0 && i < places.size(); ++i) {
        const double place = places[i] + source.low[axis];
        if (place < -0.5 || place > image_size[axis] - 0.5)
          std::fill_n(&values[i * lanes], lanes, NAN);
      }
    }
    return values;
  }

  template <class Value>
  [[nodiscard]] std::vector<double> of(const std::vector<Value>& old, Interpolation how) const {
    const int depth = source.high[2] - source.low[2] + 1;
    const std::size_t pixels = old.size() / depth;
    const auto new_pixels = std::size_t(lines[0].count * lines[1].count);
    std::vector<double> stack;
    stack.reserve(new_pixels * depth);
    for (int z = 0; z < depth; ++z) {
      const auto slice = std::span(old).subspan(z * pixels, pixels);
      const auto made = within_slice({slice.begin(), slice.end()}, source.low[2] + z, how);
      stack.insert(stack.end(), made.begin(), made.end());
    }
    return interpolate_lines(stack, new_pixels, lines[2].places(source.low[2]), how);
  }
};

/// The old voxels that a line needs, when slices up to `slices` from the middle one are sheared.
std::pair<int, int> source_of(const Line& line, double slices, int size, Interpolation how) {
  const double reach =
      std::abs(line.shear) * slices + (how == Interpolation::cubic ? spline_reach : 0);
  const auto within = [&](double place) { return int(std::clamp(place, 0.0, size - 1.0)); };
  return {within(std::floor(line.start - reach)),
          within(std::ceil(line.start + (line.count - 1) * line.step + reach))};
}

}  // namespace

Patch resample(const Image& image, const Region& region, const Box& box, const Settings& settings,
               bool upright) {
  const Geometry& geometry = image.geometry();
  Patch patch{.spacing = {geometry.spacing[0], geometry.spacing[1], slice_distance(geometry)}};
  Sampling sampling{.image_size = geometry.size};
  const int middle = (geometry.size[2] - 1) / 2;
  // From the slices to the columns, as the slices in use decide how far a shear reaches.
  double below = 0;
  double above = 0;
  for (int axis = 2; axis >= 0; --axis) {
    const bool is_resampled =
        settings.resampling && (axis < 2 || settings.aggregation != Aggregation::slices);
    const double step = is_resampled ? *settings.resampling / patch.spacing[axis] : 1;
    if (is_resampled) patch.spacing[axis] = *settings.resampling;
    const double shear = upright && axis < 2 && is_tilted(geometry)
                             ? dot(geometry.axes[2], geometry.axes[axis]) * geometry.spacing[2] /
                                   geometry.spacing[axis]
                             : 0;
    const auto [back, forth] = std::minmax({shear * below, shear * above});
    const double slices = std::max(std::abs(below), std::abs(above));
    Line& line = sampling.lines[axis];
    line = line_over(box.low[axis] + back, box.high[axis] + forth, geometry.size[axis], step,
                     std::abs(shear) * slices);
    line.shear = shear;
    auto& [low, high] = sampling.source;
    std::tie(low[axis], high[axis]) =
        source_of(line, slices, geometry.size[axis], settings.interpolation);
    below = low[2] - middle;
    above = high[2] - middle;
  }
  const auto& lines = sampling.lines;
  check_patch_size({lines[0].count, lines[1].count, lines[2].count});
  for (int axis = 0; axis < 3; ++axis) patch.size[axis] = int(lines[axis].count);

  const Patch old = crop(image, region, sampling.source);
  for (const double value : sampling.of(old.intensities, settings.interpolation))
    patch.intensities.push_back(float(settings.round_intensities ? std::nearbyint(value) : value));
  const auto shares = sampling.of(old.inside, Interpolation::linear);
  patch.inside.resize(shares.size());
  for (std::size_t i = 0; i < shares.size(); ++i)
    patch.inside[i] = shares[i] >= half && !std::isnan(patch.intensities[i]);
  return patch;
}

}  // namespace gynrisk::radiomics
