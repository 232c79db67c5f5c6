#pragma once

#include <optional>

#include "studies/regression/sample.hpp"
#include "text/json.hpp"

// How a built model's file declares the variables that it reads.
namespace gynrisk::regression_study {

/// To two significant digits, by std::floor, std::ceil or std::round.
double to_two_digits(double value, double (*whole_of)(double));

/// An item of `findings`, for a variable that is no built-in finding.
text::Json own_finding(const cohort::Cohort& cohort, const Variable& one);

/// An item of `uses`, for a variable that is a built-in finding.
text::Json use_of_built_in(const cohort::Cohort& cohort, const Variable& one);

/// An exclusion for the values of a built-in category that no patient had. The model would
/// otherwise take them for the reference.
std::optional<text::Json> unseen_values(const cohort::Cohort& cohort, const Variable& one);

}  // namespace gynrisk::regression_study
