#include "radiomics/features/ibsi.hpp"

#include <utility>

#include "radiomics/features/cooccurrence.hpp"
#include "radiomics/features/histogram.hpp"
#include "radiomics/features/neighbourhoods.hpp"
#include "radiomics/features/runs.hpp"
#include "radiomics/features/zones.hpp"

namespace gynrisk::radiomics {
namespace {

/// The tags that intensities and their histogram have in common.
constexpr Named<Statistics> statistics_tags[]{
    {"mean", &Statistics::mean},
    {"var", &Statistics::variance},
    {"skew", &Statistics::skewness},
    {"kurt", &Statistics::excess_kurtosis},
    {"median", &Statistics::median},
    {"min", &Statistics::minimum},
    {"p10", &Statistics::percentile_10},
    {"p90", &Statistics::percentile_90},
    {"max", &Statistics::maximum},
    {"iqr", &Statistics::interquartile_range},
    {"range", &Statistics::range},
    {"mad", &Statistics::mean_absolute_deviation},
    {"rmad", &Statistics::robust_mean_absolute_deviation},
    {"medad", &Statistics::median_absolute_deviation},
    {"cov", &Statistics::coefficient_of_variation},
    {"qcod", &Statistics::quartile_coefficient_of_dispersion},
};

constexpr Named<Statistics> intensity_tags[]{
    {"energy", &Statistics::energy},
    {"rms", &Statistics::root_mean_square},
};

constexpr Named<Histogram> histogram_tags[]{
    {"mode", &Histogram::mode},
    {"entropy", &Histogram::entropy},
    {"uniformity", &Histogram::uniformity},
    {"max_grad", &Histogram::maximum_gradient},
    {"max_grad_g", &Histogram::maximum_gradient_level},
    {"min_grad", &Histogram::minimum_gradient},
    {"min_grad_g", &Histogram::minimum_gradient_level},
};

constexpr Named<CooccurrenceFeatures> cooccurrence_tags[]{
    {"cm_joint_max", &CooccurrenceFeatures::joint_maximum},
    {"cm_joint_avg", &CooccurrenceFeatures::joint_average},
    {"cm_joint_var", &CooccurrenceFeatures::joint_variance},
    {"cm_joint_entr", &CooccurrenceFeatures::joint_entropy},
    {"cm_diff_avg", &CooccurrenceFeatures::difference_average},
    {"cm_diff_var", &CooccurrenceFeatures::difference_variance},
    {"cm_diff_entr", &CooccurrenceFeatures::difference_entropy},
    {"cm_sum_avg", &CooccurrenceFeatures::sum_average},
    {"cm_sum_var", &CooccurrenceFeatures::sum_variance},
    {"cm_sum_entr", &CooccurrenceFeatures::sum_entropy},
    {"cm_energy", &CooccurrenceFeatures::angular_second_moment},
    {"cm_contrast", &CooccurrenceFeatures::contrast},
    {"cm_dissimilarity", &CooccurrenceFeatures::dissimilarity},
    {"cm_inv_diff", &CooccurrenceFeatures::inverse_difference},
    {"cm_inv_diff_norm", &CooccurrenceFeatures::normalised_inverse_difference},
    {"cm_inv_diff_mom", &CooccurrenceFeatures::inverse_difference_moment},
    {"cm_inv_diff_mom_norm", &CooccurrenceFeatures::normalised_inverse_difference_moment},
    {"cm_inv_var", &CooccurrenceFeatures::inverse_variance},
    {"cm_corr", &CooccurrenceFeatures::correlation},
    {"cm_auto_corr", &CooccurrenceFeatures::autocorrelation},
    {"cm_clust_tend", &CooccurrenceFeatures::cluster_tendency},
    {"cm_clust_shade", &CooccurrenceFeatures::cluster_shade},
    {"cm_clust_prom", &CooccurrenceFeatures::cluster_prominence},
    {"cm_info_corr1", &CooccurrenceFeatures::information_correlation_1},
    {"cm_info_corr2", &CooccurrenceFeatures::information_correlation_2},
};

constexpr Named<ToneFeatures> tone_tags[]{
    {"ngt_coarseness", &ToneFeatures::coarseness}, {"ngt_contrast", &ToneFeatures::contrast},
    {"ngt_busyness", &ToneFeatures::busyness},     {"ngt_complexity", &ToneFeatures::complexity},
    {"ngt_strength", &ToneFeatures::strength},
};

/// The four families with a size matrix have the same features under their own tags.
enum class Sized { runs, zone_sizes, zone_distances, dependences };

struct SizeTags {
  Value SizeFeatures::* member;
  std::array<const char*, 4> by_family;
};

constexpr SizeTags size_tags[]{
    {&SizeFeatures::small_emphasis, {"rlm_sre", "szm_sze", "dzm_sde", "ngl_lde"}},
    {&SizeFeatures::large_emphasis, {"rlm_lre", "szm_lze", "dzm_lde", "ngl_hde"}},
    {&SizeFeatures::low_level_emphasis, {"rlm_lgre", "szm_lgze", "dzm_lgze", "ngl_lgce"}},
    {&SizeFeatures::high_level_emphasis, {"rlm_hgre", "szm_hgze", "dzm_hgze", "ngl_hgce"}},
    {&SizeFeatures::small_low_level_emphasis, {"rlm_srlge", "szm_szlge", "dzm_sdlge", "ngl_ldlge"}},
    {&SizeFeatures::small_high_level_emphasis,
     {"rlm_srhge", "szm_szhge", "dzm_sdhge", "ngl_ldhge"}},
    {&SizeFeatures::large_low_level_emphasis, {"rlm_lrlge", "szm_lzlge", "dzm_ldlge", "ngl_hdlge"}},
    {&SizeFeatures::large_high_level_emphasis,
     {"rlm_lrhge", "szm_lzhge", "dzm_ldhge", "ngl_hdhge"}},
    {&SizeFeatures::level_non_uniformity, {"rlm_glnu", "szm_glnu", "dzm_glnu", "ngl_glnu"}},
    {&SizeFeatures::normalised_level_non_uniformity,
     {"rlm_glnu_norm", "szm_glnu_norm", "dzm_glnu_norm", "ngl_glnu_norm"}},
    {&SizeFeatures::size_non_uniformity, {"rlm_rlnu", "szm_zsnu", "dzm_zdnu", "ngl_dcnu"}},
    {&SizeFeatures::normalised_size_non_uniformity,
     {"rlm_rlnu_norm", "szm_zsnu_norm", "dzm_zdnu_norm", "ngl_dcnu_norm"}},
    {&SizeFeatures::percentage, {"rlm_r_perc", "szm_z_perc", "dzm_z_perc", "ngl_dc_perc"}},
    {&SizeFeatures::level_variance, {"rlm_gl_var", "szm_gl_var", "dzm_gl_var", "ngl_gl_var"}},
    {&SizeFeatures::size_variance, {"rlm_rl_var", "szm_zs_var", "dzm_zd_var", "ngl_dc_var"}},
    {&SizeFeatures::entropy, {"rlm_rl_entr", "szm_zs_entr", "dzm_zd_entr", "ngl_dc_entr"}},
    {&SizeFeatures::energy, {nullptr, nullptr, nullptr, "ngl_dc_energy"}},
};

std::vector<Named<SizeFeatures>> tags_of(Sized family) {
  std::vector<Named<SizeFeatures>> tags;
  for (const auto& [member, by_family] : size_tags) {
    if (const char* tag = by_family[std::to_underlying(family)]) tags.push_back({tag, member});
  }
  return tags;
}

/// Takes matrices one at a time, and keeps the features of each and the sum of all.
template <class Matrix>
struct Pool {
  std::vector<decltype(describe(Matrix()))> each;
  Matrix merged;

  void add(const Matrix& matrix) {
    each.push_back(describe(matrix));
    merged += matrix;
  }
};

/// Adds each feature's mean over the matrices for which it is defined.
void add_means(Features& features, const auto& tags, const char* suffix, const auto& described) {
  for (const auto& tag : tags) {
    double sum = 0;
    int defined = 0;
    Undefined why = Undefined::no_neighbours;
    for (const auto& family : described) {
      const Value value = tag.of(family);
      sum += value.value_or(0);
      defined += value.has_value();
      if (!value && why == Undefined::no_neighbours) why = value.error();
    }
    features.push_back({std::string(tag.name) + suffix, ratio(sum, defined, why)});
  }
}

/// Adds the mean of the features, then the features of the merged matrix.
void add_pool(Features& features, const auto& tags, const char* averaged, const char* merged,
              const auto& pool) {
  add_means(features, tags, averaged, pool.each);
  add_features(features, tags, describe(pool.merged), "", merged);
}

/// `count(grid, offset)` makes the matrix of one direction.
template <class Matrix>
void add_directions_in_slices(Features& features, const auto& tags,
                              std::span<const GreyLevels> slices, auto count) {
  decltype(Pool<Matrix>::each) each;
  Pool<Matrix> by_slice;
  std::array<Matrix, 4> over_slices;
  for (const GreyLevels& slice : slices) {
    const std::vector<int> directions = slice.directions();
    Matrix over_directions;
    for (std::size_t d = 0; d < directions.size(); ++d) {
      const Matrix matrix = count(slice, directions[d]);
      each.push_back(describe(matrix));
      over_directions += matrix;
      over_slices[d] += matrix;
    }
    by_slice.add(over_directions);
  }
  Pool<Matrix> by_direction;
  for (const Matrix& matrix : over_slices) by_direction.add(matrix);
  add_means(features, tags, "_2D_avg", each);
  add_means(features, tags, "_2D_comb", by_slice.each);
  add_pool(features, tags, "_2_5D_avg", "_2_5D_comb", by_direction);
}

void add_slices(Features& features, const Patch& patch, const Bins& bins) {
  std::vector<GreyLevels> slices;
  for (int z = 0; z < patch.size[2]; ++z) {
    GreyLevels slice = slice_levels(patch, bins, z);
    if (slice.voxels > 0) slices.push_back(std::move(slice));
  }
  add_directions_in_slices<CooccurrenceMatrix>(
      features, cooccurrence_tags, slices,
      [](const GreyLevels& slice, int offset) { return CooccurrenceMatrix(slice, offset); });
  add_directions_in_slices<SizeMatrix>(features, tags_of(Sized::runs), slices, run_lengths);

  Pool<SizeMatrix> sizes;
  Pool<SizeMatrix> distances;
  Pool<ToneMatrix> tones;
  Pool<SizeMatrix> dependences;
  for (const GreyLevels& slice : slices) {
    const Zones zoned = zones(slice);
    sizes.add(zoned.sizes);
    distances.add(zoned.distances);
    const Neighbourhoods around = neighbourhoods(slice);
    tones.add(around.tones);
    dependences.add(around.dependences);
  }
  add_pool(features, tags_of(Sized::zone_sizes), "_2D", "_2_5D", sizes);
  add_pool(features, tags_of(Sized::zone_distances), "_2D", "_2_5D", distances);
  add_pool(features, tone_tags, "_2D", "_2_5D", tones);
  add_pool(features, tags_of(Sized::dependences), "_2D", "_2_5D", dependences);
}

void add_volume(Features& features, const GreyLevels& volume) {
  Pool<CooccurrenceMatrix> pairs;
  Pool<SizeMatrix> runs;
  for (const int offset : volume.directions()) {
    pairs.add({volume, offset});
    runs.add(run_lengths(volume, offset));
  }
  add_pool(features, cooccurrence_tags, "_3D_avg", "_3D_comb", pairs);
  add_pool(features, tags_of(Sized::runs), "_3D_avg", "_3D_comb", runs);

  const auto [sizes, distances] = zones(volume);
  const auto [tones, dependences] = neighbourhoods(volume);
  add_features(features, tags_of(Sized::zone_sizes), describe(sizes), "", "_3D");
  add_features(features, tags_of(Sized::zone_distances), describe(distances), "", "_3D");
  add_features(features, tone_tags, describe(tones), "", "_3D");
  add_features(features, tags_of(Sized::dependences), describe(dependences), "", "_3D");
}

}  // namespace

Features ibsi_features(const Patch& patch, std::span<const Tally> kept, const Bins& bins,
                       Aggregation aggregation) {
  Features features;
  const Statistics intensities = statistics(kept);
  add_features(features, statistics_tags, intensities, "stat_");
  add_features(features, intensity_tags, intensities, "stat_");
  const Histogram binned = histogram(kept, bins);
  add_features(features, statistics_tags, binned.levels, "ih_");
  add_features(features, histogram_tags, binned, "ih_");
  if (aggregation != Aggregation::volume) add_slices(features, patch, bins);
  if (aggregation != Aggregation::slices) add_volume(features, volume_levels(patch, bins));
  return features;
}

}  // namespace gynrisk::radiomics
