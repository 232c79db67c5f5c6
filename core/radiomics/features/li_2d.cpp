#include "radiomics/features/li_2d.hpp"

#include <cmath>
#include <utility>

#include "radiomics/features/cooccurrence.hpp"
#include "radiomics/features/histogram.hpp"
#include "radiomics/features/runs.hpp"
#include "radiomics/features/shape.hpp"
#include "radiomics/features/zones.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::radiomics {
namespace {

constexpr std::array pair_distances{1, 4, 7};
constexpr int angles = 4;
constexpr std::array angle_names{"_angle0", "_angle45", "_angle90", "_angle135"};

constexpr Named<Statistics> statistics_names[]{
    {"MinIntensity", &Statistics::minimum},
    {"MaxIntensity", &Statistics::maximum},
    {"MedianIntensity", &Statistics::median},
    {"MeanValue", &Statistics::mean},
    {"stdDeviation", &Statistics::standard_deviation},
    {"Variance", &Statistics::variance},
    {"VolumeCount", &Statistics::voxels},
    {"VoxelValueSum", &Statistics::sum},
    {"Range", &Statistics::range},
    {"RMS", &Statistics::root_mean_square},
    {"MeanDeviation", &Statistics::mean_absolute_deviation},
    {"RelativeDeviation", &Statistics::relative_deviation},
    {"skewness", &Statistics::skewness},
    {"kurtosis", &Statistics::excess_kurtosis},
};

constexpr Named<CooccurrenceFeatures> cooccurrence_names[]{
    {"GLCMEnergy", &CooccurrenceFeatures::angular_second_moment},
    {"GLCMEntropy", &CooccurrenceFeatures::joint_entropy},
    {"Inertia", &CooccurrenceFeatures::contrast},
    {"Correlation", &CooccurrenceFeatures::correlation},
    {"InverseDifferenceMoment", &CooccurrenceFeatures::inverse_difference_moment},
    {"ClusterShade", &CooccurrenceFeatures::cluster_shade},
    {"ClusterProminence", &CooccurrenceFeatures::cluster_prominence},
    {"HaralickCorrelation", &CooccurrenceFeatures::haralick_correlation},
};

constexpr Named<CooccurrenceFeatures> haralick_names[]{
    {"AngularSecondMoment", &CooccurrenceFeatures::angular_second_moment},
    {"HaraEntroy", &CooccurrenceFeatures::joint_entropy},  // AK's spelling
    {"HaraVariance", &CooccurrenceFeatures::joint_variance},
    {"contrast", &CooccurrenceFeatures::contrast},
    {"differenceEntropy", &CooccurrenceFeatures::difference_entropy},
    {"differenceVariance", &CooccurrenceFeatures::difference_variance},
    {"inverseDifferenceMoment", &CooccurrenceFeatures::inverse_difference_moment},
    {"sumAverage", &CooccurrenceFeatures::sum_average},
    {"sumEntropy", &CooccurrenceFeatures::sum_entropy},
    {"sumVariance", &CooccurrenceFeatures::sum_variance},
};

constexpr Named<SizeFeatures> run_names[]{
    {"ShortRunEmphasis", &SizeFeatures::small_emphasis},
    {"LongRunEmphasis", &SizeFeatures::large_emphasis},
    {"GreyLevelNonuniformity", &SizeFeatures::level_non_uniformity},
    {"RunLengthNonuniformity", &SizeFeatures::size_non_uniformity},
    {"LowGreyLevelRunEmphasis", &SizeFeatures::low_level_emphasis},
    {"HighGreyLevelRunEmphasis", &SizeFeatures::high_level_emphasis},
    {"ShortRunLowGreyLevelEmphasis", &SizeFeatures::small_low_level_emphasis},
    {"ShortRunHighGreyLevelEmphasis", &SizeFeatures::small_high_level_emphasis},
    {"LongRunLowGreyLevelEmphasis", &SizeFeatures::large_low_level_emphasis},
    {"LongRunHighGreyLevelEmphasis", &SizeFeatures::large_high_level_emphasis},
};

constexpr Named<Shape> shape_names[]{
    {"Compactness1", &Shape::compactness_1},
    {"Compactness2", &Shape::compactness_2},
    {"Maximum3DDiameter", &Shape::maximum_diameter},
    {"SphericalDisproportion", &Shape::spherical_disproportion},
    {"Sphericity", &Shape::sphericity},
    {"SurfaceArea", &Shape::surface_area},
    {"SurfaceVolumeRatio", &Shape::surface_to_volume_ratio},
    {"VolumeCC", &Shape::volume_in_millilitres},
    {"VolumeMM", &Shape::volume},
};

constexpr Named<SizeFeatures> zone_names[]{
    {"SizeZoneVariability", &SizeFeatures::size_non_uniformity},
    {"HighIntensityEmphasis", &SizeFeatures::high_level_emphasis},
    {"HighIntensityLargeAreaEmphasis", &SizeFeatures::large_high_level_emphasis},
    {"HighIntensitySmallAreaEmphasis", &SizeFeatures::small_high_level_emphasis},
    {"IntensityVariability", &SizeFeatures::level_non_uniformity},
    {"LargeAreaEmphasis", &SizeFeatures::large_emphasis},
    {"LowIntensityEmphasis", &SizeFeatures::low_level_emphasis},
    {"LowIntensityLargeAreaEmphasis", &SizeFeatures::large_low_level_emphasis},
    {"LowIntensitySmallAreaEmphasis", &SizeFeatures::small_low_level_emphasis},
    {"SmallAreaEmphasis", &SizeFeatures::small_emphasis},
    {"ZonePercentage", &SizeFeatures::percentage},
};

/// The offsets of the neighbours at 0, 45, 90 and 135 degrees.
std::array<int, angles> angle_offsets(const GreyLevels& grid, const Geometry& geometry) {
  const Heading columns = heading(geometry.axes[0]);
  const Heading rows = heading(geometry.axes[1]);
  int left = columns.sign * grid.strides[0];
  int back = rows.sign * grid.strides[1];
  if (columns.axis > rows.axis) std::swap(left, back);
  return {left, left - back, -back, -left - back};
}

/// The mean and the SD (dividing by 4) over the angles. Over fewer angles they would be other
/// quantities, so they are undefined if any angle is.
std::pair<Value, Value> mean_and_sd(const std::array<Value, angles>& values) {
  for (const Value& value : values) {
    if (!value) return {value, value};
  }
  // Summed in pairs, four equal values have an SD of exactly 0.
  const double mean = ((*values[0] + *values[2]) + (*values[1] + *values[3])) / angles;
  double squares = 0;
  for (const Value& value : values) squares += (*value - mean) * (*value - mean);
  return {mean, std::sqrt(squares / angles)};
}

template <class Family>
using ByDistanceAndAngle = std::array<std::array<Maybe<Family>, angles>, pair_distances.size()>;

/// Eighteen features for each name: at every distance, the mean, the SD and the four angles.
template <class Family>
void add_by_angle(Features& features, const auto& names, const ByDistanceAndAngle<Family>& found) {
  for (const Named<Family>& named : names) {
    for (std::size_t d = 0; d < pair_distances.size(); ++d) {
      const std::string offset = "_offset" + std::to_string(pair_distances[d]);
      const auto add = [&](const char* direction, const char* suffix, const Value& value) {
        features.push_back({text::concat({named.name, direction, offset, suffix}), value});
      };
      std::array<Value, angles> values;
      for (int a = 0; a < angles; ++a) values[a] = named.of(found[d][a]);
      const auto [mean, sd] = mean_and_sd(values);
      add("_AllDirection", "", mean);
      add("_AllDirection", "_SD", sd);
      for (int a = 0; a < angles; ++a) add(angle_names[a], "", values[a]);
    }
  }
}

void add_histogram(Features& features, std::span<const Tally> kept, const Bins& bins) {
  const Statistics intensities = statistics(kept);
  const Histogram levels = histogram(kept, bins);
  add_features(features, statistics_names, intensities);
  features.push_back({"uniformity", levels.uniformity});
  features.push_back({"histogramEnergy", intensities.energy});
  features.push_back({"histogramEntropy", levels.entropy});
  features.push_back({"FrequencySize", levels.mode_count});
  for (int percent = 5; percent < 100; percent += 5) {
    features.push_back({"Percentile" + text::plain(percent, 6), percentile(kept, percent)});
  }
  for (const double percent : {2.5, 25.0, 50.0, 75.0, 97.5}) {
    features.push_back({"Quantile" + text::plain(percent / 100, 6), percentile(kept, percent)});
  }
}

}  // namespace

Features li_2d_features(const Patch& slice, std::span<const Tally> kept, const Bins& bins,
                        const Geometry& geometry) {
  const GreyLevels grid = slice_levels(slice, bins, 0, pair_distances.back());
  const std::array<int, angles> offsets = angle_offsets(grid, geometry);
  ByDistanceAndAngle<CooccurrenceFeatures> cooccurrences;
  ByDistanceAndAngle<SizeFeatures> runs;
  CooccurrenceMatrix adjacent;
  for (std::size_t d = 0; d < pair_distances.size(); ++d) {
    for (int a = 0; a < angles; ++a) {
      const int offset = pair_distances[d] * offsets[a];
      const CooccurrenceMatrix pairs(grid, offset);
      if (pair_distances[d] == 1) adjacent += pairs;
      cooccurrences[d][a] = describe(pairs);
      runs[d][a] = describe(run_lengths(grid, offset));
    }
  }

  Features features;
  add_histogram(features, kept, bins);
  add_by_angle<CooccurrenceFeatures>(features, cooccurrence_names, cooccurrences);
  add_features(features, haralick_names, describe(adjacent));
  add_by_angle<SizeFeatures>(features, run_names, runs);
  add_features(features, shape_names, shape(slice));
  add_features(features, zone_names, describe(zone_sizes(grid)));
  return features;
}

}  // namespace gynrisk::radiomics
