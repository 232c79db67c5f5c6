#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace gynrisk::radiomics {

enum class FeatureSet {
  /// 396 features of the slice with the largest diameter.
  li_2d,
  /// IBSI's features, of the whole region.
  ibsi,
};

/// Where a voxel's neighbours are sought.
enum class Aggregation {
  /// Within its slice: IBSI's 2D and 2.5D aggregations. Resampling leaves the slices where they
  /// are.
  slices,
  /// In three dimensions. Resampling makes cubes.
  volume,
  /// All of the above, on cubes if resampled.
  both,
};

enum class Discretisation {
  /// The intensities are grey levels already: whole numbers from 1.
  none,
  /// Bins `bins` wide, from `minimum` or else from the region's lowest intensity.
  fixed_bin_size,
  /// `bins` bins from the region's lowest intensity to its highest.
  fixed_bin_number,
};

enum class Interpolation { linear, cubic };

inline constexpr int max_levels = 1024;

/// Everything that decides a feature's value besides the image and the region, in the order in
/// which it acts. Store it with every table and model: values under different settings do not
/// compare. The defaults are the preset `li-2d`.
struct Settings {
  FeatureSet set = FeatureSet::li_2d;
  Aggregation aggregation = Aggregation::slices;
  /// The spacing to interpolate to, in millimetres.
  std::optional<double> resampling;
  /// Of the image. The region is always interpolated linearly.
  Interpolation interpolation = Interpolation::linear;
  /// Whether interpolated intensities are rounded to whole numbers, as CT's are.
  bool round_intensities = true;
  /// Re-segmentation keeps the intensities in this range, ends included,
  std::optional<double> minimum;
  std::optional<double> maximum;
  /// if they are also within this many standard deviations of the whole region's mean.
  std::optional<double> outlier_sigmas;
  Discretisation discretisation = Discretisation::fixed_bin_size;
  double bins = 25;
  /// Whether IBSI's morphological and local intensity features are measured too,
  bool morphology = false;
  /// and its intensity-volume histogram, which has its own bins. `none` is steps of 1.
  std::optional<Discretisation> ivh;
  double ivh_bins = 0;

  bool operator==(const Settings&) const = default;
};

struct Preset {
  std::string_view name;
  Settings settings;
};

/// `li-2d`, `ibsi-none`, and IBSI's configurations as `ibsi-a` to `ibsi-e`.
std::span<const Preset> presets();

/// Throws Error `unknown_preset`, listing the names.
Settings preset(std::string_view name);

/// Whether measuring with one gives every feature that the other does, with the same values.
bool covers(Settings measured, const Settings& wanted);

/// Throws OptionError for settings that do not go together. Each one's own range is in
/// api/schemas/options/radiomics.json.
void check(const Settings& settings);

}  // namespace gynrisk::radiomics
