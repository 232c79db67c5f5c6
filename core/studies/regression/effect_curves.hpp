#pragma once

#include "studies/regression/fit.hpp"
#include "text/json.hpp"

namespace gynrisk::regression_study {

/// For each measurement that enters a binary model as a line or a curve: the odds ratio against its
/// median, from its 2.5th to its 97.5th percentile. The other predictors are at their medians or
/// references, which matters only under an interaction. The strongest come first, 30 at most.
text::Json effect_curves(const Sample& sample, const Variant& variant, const Fitted& fitted);

}  // namespace gynrisk::regression_study
