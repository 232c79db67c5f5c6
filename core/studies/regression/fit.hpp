#pragma once

#include <optional>
#include <string>
#include <vector>

#include "stats/regression/lasso.hpp"
#include "studies/regression/design.hpp"

namespace gynrisk::regression_study {

/// One of the models that a recipe makes. The first is the main model.
struct Variant {
  std::string name;
  stats::Indices variables;
  bool radscore = false;
  /// Keeps this many of the terms, in their order of entry; 0 keeps all.
  std::size_t most_terms = 0;
  Shrinkage shrinkage = Shrinkage::none;
};

/// Whether a fit could memorise these patients, so that the bootstrap would correct too little: a
/// LASSO, or one with under 5 patients of the rarer outcome for each candidate parameter.
bool is_wide(const Sample& sample, const DevelopmentOptions& plan);

std::vector<Variant> variants_of(const Sample& sample, const DevelopmentOptions& plan);

/// mRMR, if the plan has it, then the LASSO at its cross-validated penalty.
struct Penalised {
  /// The columns that were offered to the LASSO.
  stats::Indices offered;
  stats::CrossValidatedLasso lasso;
  std::size_t chosen;
  /// The columns that stay, and the intercept followed by their coefficients.
  stats::Indices columns;
  std::vector<double> coefficients;
};

/// The Radscore: the LASSO's linear predictor on features that were treated and scaled.
struct Signature {
  /// The z-score of each feature on which the readers agreed, a term each.
  Design features;
  std::vector<stats::Scaling> scalings;
  Penalised fit;
};

struct Fitted {
  Design design;
  std::optional<Signature> signature;
  std::optional<Penalised> penalised;
  stats::Indices screened;
  std::vector<stats::SelectionStep> steps;
  stats::Indices terms;
  stats::Indices columns;
  /// The diagnosis of the maximum-likelihood fit. If it is `separated`, the equation is Firth's.
  stats::FitDiagnosis diagnosis{stats::FitStatus::converged};
  /// One, or one for each class after the first.
  std::vector<stats::LogisticModel> equations;
  /// The covariance of all the coefficients, equation after equation. Empty for the LASSO.
  std::vector<double> covariance;
  /// The log odds of the event, for every row of the sample.
  std::vector<double> log_odds;
  /// With imputation, the equation of each completed table. `equations` has them pooled.
  std::vector<stats::LogisticModel> tables;
  /// The ridge's penalty, or the factor by which the slopes have been multiplied.
  std::optional<double> ridge_penalty;
  std::optional<double> shrinkage_factor;

  [[nodiscard]] bool firth() const { return diagnosis.status == stats::FitStatus::separated; }
};

/// What makes a resample's fit faster.
struct HeadStart {
  /// The first variant's fit to the same rows, whose Radscore and selection need not be repeated.
  const Fitted* lead = nullptr;
  stats::Values coefficients;
  double last_step = stats::exact_fit;
};

/// Every step from the columns to a model, on the training rows alone.
Fitted fit(const Sample& sample, const DevelopmentOptions& plan, const Variant& variant,
           const stats::Rows& training, stats::Random& random, HeadStart start = {});

/// The fitter of the binary or multinomial model. The arguments must outlive it.
stats::Fitter fitter_for(const Sample& sample, stats::Columns columns, stats::Values weights = {});

}  // namespace gynrisk::regression_study
