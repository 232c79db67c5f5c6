#pragma once

#include <optional>
#include <vector>

#include "stats/regression/cross_validation.hpp"
#include "stats/regression/optimism.hpp"
#include "studies/regression/fit.hpp"
#include "studies/regression/records.hpp"
#include "text/json.hpp"

namespace gynrisk::regression_study {

/// What the resampling found of one variant.
struct Checked {
  /// The apparent and the corrected figures.
  text::Json json;
  /// The calibration slope by the check that is quoted.
  std::optional<double> slope;
  /// For the recommended method, the coefficients from each bootstrap sample.
  std::vector<std::vector<double>> resampled;
};

/// The resampling: the bootstrap replicates, the folds, and then the centres that are left out.
/// Units run in any order on any worker, and each gives a record of numbers for every variant.
class Checks {
 public:
  /// The arguments must outlive it. Throws Error `too_few_events`, before anything is fitted.
  Checks(const Sample& sample, const DevelopmentOptions& plan);

  [[nodiscard]] std::size_t units() const { return resamples() + centres_.size(); }
  [[nodiscard]] const std::vector<Variant>& variants() const { return variants_; }

  /// `start` is the first variant's coefficients from the whole sample, or is empty.
  [[nodiscard]] Records run(std::size_t first, std::size_t last, stats::Values start = {}) const;

  /// One for each variant, from its fit and the records of every unit. The centres' names are by
  /// code.
  [[nodiscard]] std::vector<Checked> merge(const std::vector<Fitted>& fits, stats::Values records,
                                           std::span<const std::string> centre_names) const;

 private:
  struct Resamples {
    std::vector<stats::OptimismReplicate> replicates;
    std::vector<stats::HeldOutFold> folds;
  };

  [[nodiscard]] std::uint32_t resamples() const {
    return bootstrap_.replicates + (folds_ ? folds_->size() : 0);
  }
  void run_resample(std::uint32_t number, stats::Values start, Records& records) const;
  [[nodiscard]] Checked figures(const Variant& variant, const Fitted& fitted,
                                Resamples resamples) const;
  [[nodiscard]] text::Json halves(const Variant& variant, const Fitted& fitted) const;

  const Sample* sample_;
  const DevelopmentOptions* plan_;
  std::vector<Variant> variants_;
  bool wide_;
  stats::OptimismBootstrap bootstrap_;
  std::optional<stats::CrossValidation> folds_;
  std::vector<std::uint32_t> centres_;
};

}  // namespace gynrisk::regression_study
