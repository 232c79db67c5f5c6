#pragma once

#include <vector>

#include "assessment/assessment.hpp"

namespace gynrisk::assessment {

/// Adds the examinations and each model's answer to the sheet. The verdict is withheld for a model
/// that reads the finding being typed.
void add_answers(Sheet& sheet, const Panel& panel, const std::vector<findings::Entry>& entries,
                 const Case& given);

}  // namespace gynrisk::assessment
