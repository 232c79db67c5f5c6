#pragma once

#include <string>
#include <vector>

#include "assessment/assessment.hpp"

namespace gynrisk::assessment {

/// Gives the sheet its examinations, and an answer for each model: worked out, or carried over from
/// `before`. A model that reads the `unfinished` finding keeps its verdict back.
void add_answers(Sheet& sheet, const Sheet& before, Models models,
                 const std::vector<findings::Entry>& entries, const std::string& unfinished);

}  // namespace gynrisk::assessment
