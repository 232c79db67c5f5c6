#pragma once

#include "assessment/assessment.hpp"

namespace gynrisk::assessment {

/// Gives a sheet that has its answers the fields that they and the question's safeguards read, each
/// with its problems.
void lay_out_form(Sheet& sheet, const Question* question, bool by_mass);

}  // namespace gynrisk::assessment
