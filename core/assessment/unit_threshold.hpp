#pragma once

#include "assessment/question.hpp"
#include "scoring/result.hpp"

namespace gynrisk::assessment {

/// Marks the unit's threshold on the risk of a unit's own model, and notes on which side it lies.
/// A model that reads the setting itself is left alone. Call it before `outrank`.
void mark_unit_threshold(const Question& question, const findings::Examination& examination,
                         scoring::Result& result);

}  // namespace gynrisk::assessment
