#pragma once

#include "studies/regression/fit.hpp"
#include "text/json.hpp"

// What is reported of a fit, as JSON.
namespace gynrisk::regression_study {

/// Coefficients, odds ratios, tests, selection, and whatever went wrong.
text::Json account_of(const Sample& sample, const DevelopmentOptions& plan, const Fitted& fitted);

/// Each candidate on its own.
text::Json univariable(const Sample& sample, const Fitted& fitted);

/// A variable in two groups of rows, with the test of their difference.
text::Json in_two_groups(const Variable& variable, const stats::Rows& first,
                         const stats::Rows& second);

}  // namespace gynrisk::regression_study
