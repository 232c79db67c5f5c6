#pragma once

#include <string>
#include <string_view>

#include "findings/examination.hpp"

namespace gynrisk::assessment {

/// The words, with each `{finding}` replaced by its value, in small letters if it is a choice, and
/// each `{finding unit}` by its number in that unit. Other braces stay. Empty if a finding that the
/// words name has no value.
std::string filled_in(std::string_view words, const findings::Examination& examination);

}  // namespace gynrisk::assessment
