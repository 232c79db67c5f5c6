#pragma once

#include "studies/regression/sample.hpp"

namespace gynrisk::regression_study {

/// Gives each variable whose column holds a built-in finding that finding's id, so that the model
/// shares its field, units and limits with the published models. A variable keeps a finding of its
/// own if the built-in one would have another value in any row of the sample, as a rounded ratio
/// has beside the two measurements from which it follows.
void use_built_in_findings(const cohort::Cohort& cohort, Sample& sample);

}  // namespace gynrisk::regression_study
