#pragma once

#include <cstdint>

#include "assessment/assessment.hpp"
#include "text/json.hpp"

// The core's values as the JSON that wasm/src/results.ts describes.
namespace gynrisk::calculator {

/// Tipping points cost more than all the rest, so they come only when they are asked for.
enum class Detail : std::uint8_t { result, why, tipping_points };

text::Json comparator_of(scoring::Side side);
text::Json problem_of(const findings::Problem& problem);
text::Json json_of(const assessment::Answer& answer, Detail detail);
text::Json json_of(const scoring::Model& model);

}  // namespace gynrisk::calculator
