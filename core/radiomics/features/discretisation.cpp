#include "radiomics/features/discretisation.hpp"

#include <cmath>

#include "error.hpp"
#include "text/numbers.hpp"

namespace gynrisk::radiomics {
namespace {

void check_grey_levels(std::span<const Tally> intensities) {
  for (const auto [value, count] : intensities) {
    if (value >= 1 && value == std::floor(value)) continue;
    throw Error("not_grey_levels", "The region holds the intensity " + text::plain(value, 6) +
                                       ". Without discretisation, intensities must be whole "
                                       "numbers from 1: choose settings with bins.");
  }
}

}  // namespace

std::span<const Tally> resegment(std::span<const Tally> intensities, const Settings& settings) {
  const auto kept = between(intensities, settings.minimum.value_or(-HUGE_VAL),
                            settings.maximum.value_or(HUGE_VAL));
  if (!settings.outlier_sigmas) return kept;
  const Statistics spread = statistics(intensities);
  const double reach = *settings.outlier_sigmas * *spread.standard_deviation;
  return between(kept, *spread.mean - reach, *spread.mean + reach);
}

Bins::Bins(std::span<const Tally> kept, const Settings& settings)
    : lowest_(kept.front().value), highest_(kept.back().value) {
  switch (settings.discretisation) {
    case Discretisation::none:
      check_grey_levels(kept);
      break;
    case Discretisation::fixed_bin_size:
      origin_ = settings.minimum.value_or(lowest_);
      width_ = settings.bins;
      break;
    case Discretisation::fixed_bin_number:
      origin_ = lowest_;
      width_ = highest_ - lowest_;
      bins_in_width_ = settings.bins;
      count_ = int(settings.bins);
      return;
  }
  const double levels = std::floor(bins_below(highest_)) + 1;
  if (levels > max_levels) {
    throw Error("too_many_levels", "Intensities from " + text::plain(origin_, 6) + " to " +
                                       text::plain(highest_, 6) + " make " + text::plain(levels) +
                                       " grey levels. The limit is " + text::plain(max_levels) +
                                       ": widen the bins or narrow the range.");
  }
  count_ = int(levels);
}

std::vector<std::uint8_t> kept_voxels(const Patch& patch, const Bins& bins) {
  std::vector<std::uint8_t> kept = patch.inside;
  for (std::size_t i = 0; i < kept.size(); ++i)
    kept[i] &= std::uint8_t(bins.keeps(patch.intensities[i]));
  return kept;
}

}  // namespace gynrisk::radiomics
