#pragma once

#include <cstdint>
#include <vector>

#include "stats/discrimination/roc.hpp"
#include "stats/estimate.hpp"

namespace gynrisk::stats {

/// The stratified percentile bootstrap of the AUC, as pROC's ci.auc: each replicate redraws the
/// events and the non-events apart. Plan it, `run` ranges of replicates anywhere, and `merge` all
/// their AUCs. The result depends on the seed, and not on the ranges or the order of the rows.
class AucBootstrap {
 public:
  AucBootstrap(const Roc& roc, std::uint64_t seed);

  /// The AUCs of the replicates from `first` up to but not including `last`.
  [[nodiscard]] std::vector<double> run(std::uint32_t first, std::uint32_t last) const;

  /// The sample's AUC with the replicates' standard deviation and their 2.5% and 97.5% quantiles.
  /// A single replicate, event or non-event gives neither; an interval of no width is left empty.
  [[nodiscard]] Estimate merge(Values replicates) const;

 private:
  /// The non-events under an event, and those under or tied with it.
  struct Beaten {
    std::uint32_t under;
    std::uint32_t up_to;
  };

  std::vector<Beaten> events_;
  std::uint32_t non_events_;
  double auc_;
  std::uint64_t seed_;
};

}  // namespace gynrisk::stats
