#pragma once

#include "studies/regression/checks.hpp"

namespace gynrisk::regression_study {

/// The last step of the recommended method, which needs the resampling. It shrinks a fit by the
/// corrected calibration slope, or gives a ridge the covariance of the bootstrap's coefficients. It
/// adds `shrinkage` and `instability` to the model's account.
///
/// Uniform shrinkage leaves the covariance as it was: the patients are no more for it.
void finish_recommended(const Sample& sample, const Variant& variant, Checked checked,
                        stats::Values thresholds, Fitted& fitted, text::Json& account);

}  // namespace gynrisk::regression_study
