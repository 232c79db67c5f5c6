#pragma once

#include "assessment/question.hpp"
#include "scoring/result.hpp"

namespace gynrisk::assessment {

/// The unit's threshold in one row, for a unit's own model. Nothing if it is not set, or if the
/// model reads the setting itself.
std::optional<scoring::Threshold> unit_threshold(const Question& question,
                                                 const scoring::Model& model,
                                                 const findings::Resolved& resolved,
                                                 std::size_t row);

/// Marks it on the risk, and notes on which side that lies. Call it before `outrank`.
void mark_unit_threshold(const Question& question, const findings::Examination& examination,
                         scoring::Result& result);

}  // namespace gynrisk::assessment
