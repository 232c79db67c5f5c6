#pragma once

#include <vector>

#include "assessment/assessment.hpp"

namespace gynrisk::assessment {

/// Gives the sheet its examinations, and an answer for each model. A model that reads the case's
/// unfinished finding keeps its verdict back.
void add_answers(Sheet& sheet, const Panel& panel, const std::vector<findings::Entry>& entries,
                 const Case& given);

}  // namespace gynrisk::assessment
