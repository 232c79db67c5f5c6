#pragma once

#include <span>

#include "assessment/question.hpp"
#include "assessment/sheet.hpp"

namespace gynrisk::assessment {

/// The mass with the most serious of the `actions`, which are empty where no model gives any. A tie
/// goes to the higher grade and then to the higher risk, each at the upper end of its range.
std::size_t worst_mass(const Question& question, std::span<const Sheet> sheets,
                       std::span<const Action> actions);

}  // namespace gynrisk::assessment
