#pragma once

#include "assessment/assessment.hpp"

namespace gynrisk::assessment {

/// Adds a form field, with its problems, for each finding that the sheet's models or the question's
/// safeguards read. The sheet must already have its answers.
void lay_out_form(Sheet& sheet, const Question* question, bool by_mass);

/// One finding's field, with all its problems.
Field field_of(const findings::Examination& examination, std::string_view id);

}  // namespace gynrisk::assessment
