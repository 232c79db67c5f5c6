#pragma once

#include "assessment/assessment.hpp"

namespace gynrisk::assessment {

/// Gives a sheet that has its answers the fields that they read, each with its problems.
void lay_out_form(Sheet& sheet, const Question& question);

}  // namespace gynrisk::assessment
