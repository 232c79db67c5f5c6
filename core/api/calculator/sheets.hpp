#pragma once

#include <span>
#include <string>

#include "assessment/assessment.hpp"
#include "text/json.hpp"

namespace gynrisk::calculator {

/// The lead and any network come with their reasons, and the `explained` models with their tipping
/// points too. `question` is null where there is none.
text::Json json_of(const assessment::Assessment& assessment, const assessment::Question* question,
                   std::span<const std::string> explained);

}  // namespace gynrisk::calculator
