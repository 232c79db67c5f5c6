#include "radiomics/features/autocorrelation.hpp"
#include "radiomics/features/ibsi.hpp"
#include "radiomics/features/local_intensity.hpp"
#include "radiomics/features/morphology.hpp"
#include "radiomics/features/volume_histogram.hpp"

// IBSI's tags for the families that are measured only when the settings ask for them.
namespace gynrisk::radiomics {
namespace {

constexpr Named<Shape> shape_tags[]{
    {"volume", &Shape::volume},
    {"area_mesh", &Shape::surface_area},
    {"av", &Shape::surface_to_volume_ratio},
    {"comp_1", &Shape::compactness_1},
    {"comp_2", &Shape::compactness_2},
    {"sph_dispr", &Shape::spherical_disproportion},
    {"sphericity", &Shape::sphericity},
    {"diam", &Shape::maximum_diameter},
};

constexpr Named<Morphology> morphology_tags[]{
    {"vol_approx", &Morphology::voxel_volume},
    {"asphericity", &Morphology::asphericity},
    {"com", &Morphology::centre_of_mass_shift},
    {"pca_maj_axis", &Morphology::major_axis},
    {"pca_min_axis", &Morphology::minor_axis},
    {"pca_least_axis", &Morphology::least_axis},
    {"pca_elongation", &Morphology::elongation},
    {"pca_flatness", &Morphology::flatness},
    {"vol_dens_aabb", &Morphology::box_volume_density},
    {"area_dens_aabb", &Morphology::box_area_density},
    {"vol_dens_aee", &Morphology::ellipsoid_volume_density},
    {"area_dens_aee", &Morphology::ellipsoid_area_density},
    {"vol_dens_conv_hull", &Morphology::hull_volume_density},
    {"area_dens_conv_hull", &Morphology::hull_area_density},
    {"integ_int", &Morphology::integrated_intensity},
};

constexpr Named<Autocorrelation> autocorrelation_tags[]{
    {"moran_i", &Autocorrelation::moran_i},
    {"geary_c", &Autocorrelation::geary_c},
};

constexpr Named<IntensityPeaks> peak_tags[]{
    {"peak_loc", &IntensityPeaks::local},
    {"peak_glob", &IntensityPeaks::global},
};

constexpr Named<VolumeHistogram> volume_histogram_tags[]{
    {"v10", &VolumeHistogram::volume_at_10},
    {"v90", &VolumeHistogram::volume_at_90},
    {"i10", &VolumeHistogram::intensity_at_10},
    {"i90", &VolumeHistogram::intensity_at_90},
    {"diff_v10_v90", &VolumeHistogram::volume_difference},
    {"diff_i10_i90", &VolumeHistogram::intensity_difference},
};

}  // namespace

void add_ibsi_morphology(Features& features, const Patch& patch, const Bins& bins) {
  const Patch tight = trimmed(patch);
  const Morphology found = morphology(tight, bins);
  add_features(features, shape_tags, found.shape, "morph_");
  add_features(features, morphology_tags, found, "morph_");
  add_features(features, autocorrelation_tags, autocorrelation(tight, bins), "morph_");
  add_features(features, peak_tags, intensity_peaks(patch, bins), "loc_");
}

void add_ibsi_volume_histogram(Features& features, std::span<const Tally> kept,
                               const Settings& settings) {
  add_features(features, volume_histogram_tags, volume_histogram(kept, settings), "ivh_");
}

}  // namespace gynrisk::radiomics
