#include "stats/imputation/nearest_donors.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <numeric>
#include <tuple>

namespace gynrisk::stats {

std::uint32_t NearestDonors::bin_of(float value) const {
  return std::uint32_t(
      std::int32_t(std::clamp((value - lowest_) * bins_per_unit_, 0.F, last_bin_)));
}

void NearestDonors::assign(Values fitted, std::span<const std::uint32_t> rows) {
  const auto count = rows.size();
  values_.resize(count);
  for (std::size_t donor = 0; donor < count; ++donor) values_[donor] = float(fitted[rows[donor]]);
  const Eigen::Map<const Eigen::ArrayXf> all(values_.data(), Eigen::Index(count));
  lowest_ = all.minCoeff();
  last_bin_ = float(count - 1);
  bins_per_unit_ = last_bin_ / std::max(all.maxCoeff() - lowest_, 1e-20F);

  const auto bins = std::size_t(last_bin_) + 1;
  bins_.resize(count);
  std::ranges::transform(values_, bins_.begin(), [&](float value) { return bin_of(value); });
  starts_.assign(bins + 2, 0);
  for (const auto bin : bins_) ++starts_[bin + 2];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  donors_.resize(count);
  for (std::uint32_t donor = 0; donor < count; ++donor)
    donors_[starts_[bins_[donor] + 1]++] = {values_[donor], donor};
  is_sorted_.assign(bins, 0);
}

void NearestDonors::sort_bin(std::uint32_t bin) {
  if (is_sorted_[bin] != 0) return;
  is_sorted_[bin] = 1;
  const std::span entries(donors_.data() + starts_[bin], donors_.data() + starts_[bin + 1]);
  if (entries.size() > 8) {
    std::ranges::sort(entries, {}, [](Entry one) { return std::tuple(one.value, one.donor); });
    return;
  }
  for (std::size_t next = 1; next < entries.size(); ++next) {
    for (auto at = next; at > 0 && entries[at].value < entries[at - 1].value; --at)
      std::swap(entries[at], entries[at - 1]);
  }
}

NearestDonors::Walk NearestDonors::start_at(double value) {
  const auto bin = bin_of(float(value));
  sort_bin(bin);
  const auto* const from =
      std::ranges::lower_bound(donors_.data() + starts_[bin], donors_.data() + starts_[bin + 1],
                               float(value), {}, &Entry::value);
  const auto at = std::size_t(from - donors_.data());
  return {float(value), at, at, starts_[bin], starts_[bin + 1]};
}

bool NearestDonors::step(Walk& walk, std::size_t& at) {
  const bool has_below = walk.below > 0;
  const bool has_above = walk.above < donors_.size();
  if (has_below && walk.below == walk.sorted_from) {
    const auto bin = bins_[donors_[walk.below - 1].donor];
    sort_bin(bin);
    walk.sorted_from = starts_[bin];
  }
  if (has_above && walk.above == walk.sorted_to) {
    const auto bin = bins_[donors_[walk.above].donor];
    sort_bin(bin);
    walk.sorted_to = starts_[bin + 1];
  }
  if (!has_below && !has_above) return false;
  const bool down = !has_above || (has_below && walk.value - donors_[walk.below - 1].value <
                                                    donors_[walk.above].value - walk.value);
  at = down ? --walk.below : walk.above++;
  return true;
}

std::span<const NearestDonors::Entry> NearestDonors::ties_of(std::size_t at) const {
  const float value = donors_[at].value;
  const bool alone = (at == 0 || donors_[at - 1].value != value) &&
                     (at + 1 == donors_.size() || donors_[at + 1].value != value);
  if (alone) return {&donors_[at], 1};
  const auto bin = bins_[donors_[at].donor];
  return std::ranges::equal_range(donors_.data() + starts_[bin], donors_.data() + starts_[bin + 1],
                                  value, {}, &Entry::value);
}

}  // namespace gynrisk::stats
