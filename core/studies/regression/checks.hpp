#pragma once

#include <optional>
#include <vector>

#include "stats/regression/cross_validation.hpp"
#include "stats/regression/optimism.hpp"
#include "studies/regression/fit.hpp"
#include "text/json.hpp"

namespace gynrisk::regression_study {

/// The resampling: the bootstrap replicates, then the folds. Units run in any order on any worker,
/// and each gives a record of numbers for every variant.
class Checks {
 public:
  /// The arguments must outlive it. Throws Error `too_few_events`, before anything is fitted.
  Checks(const Sample& sample, const DevelopmentOptions& plan);

  [[nodiscard]] std::size_t units() const {
    return bootstrap_.replicates + (folds_ ? folds_->size() : 0);
  }
  [[nodiscard]] const std::vector<Variant>& variants() const { return variants_; }
  [[nodiscard]] std::vector<double> run(std::size_t first, std::size_t last) const;

  /// Each variant's apparent and corrected figures, from its fit and the records of every unit.
  [[nodiscard]] std::vector<text::Json> merge(const std::vector<Fitted>& fits,
                                              stats::Values records) const;

 private:
  struct Resamples {
    std::vector<stats::OptimismReplicate> replicates;
    std::vector<stats::HeldOutFold> folds;
  };

  [[nodiscard]] text::Json figures(const Variant& variant, const Fitted& fitted,
                                   Resamples resamples) const;
  [[nodiscard]] text::Json halves(const Variant& variant, const Fitted& fitted) const;

  const Sample* sample_;
  const DevelopmentOptions* plan_;
  std::vector<Variant> variants_;
  stats::OptimismBootstrap bootstrap_;
  /// The procedure could memorise patients, and so the bootstrap would correct too little.
  bool wide_;
  std::optional<stats::CrossValidation> folds_;
};

}  // namespace gynrisk::regression_study
