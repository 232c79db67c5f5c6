#pragma once

#include "studies/regression/fit.hpp"
#include "text/json.hpp"

// What is reported of a fit, as JSON.
namespace gynrisk::regression_study {

/// Adds coefficients, odds ratios, tests, selection, and whatever went wrong.
void add_account(const Sample& sample, const DevelopmentOptions& plan, const Fitted& fitted,
                 text::Json& json);

/// Each candidate on its own.
text::Json univariable(const Sample& sample, const Fitted& fitted);

/// A variable in two groups of rows, with the test of their difference.
text::Json in_two_groups(const Variable& variable, const stats::Rows& first,
                         const stats::Rows& second);

}  // namespace gynrisk::regression_study
