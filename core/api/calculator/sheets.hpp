#pragma once

#include <span>
#include <string>

#include "assessment/assessment.hpp"
#include "text/json.hpp"

namespace gynrisk::calculator {

/// An assessment as JSON. The lead model and any network include their explanations, and the
/// `explained` models their tipping points too. `question` may be null.
text::Json json_of(const assessment::Assessment& assessment, const assessment::Question* question,
                   std::span<const std::string> explained);

}  // namespace gynrisk::calculator
