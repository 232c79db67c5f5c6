#pragma once

#include "api/calculator/engine.hpp"
#include "text/json.hpp"

namespace gynrisk::workbench {

/// Runs worked examples through the vectorised arithmetic, the sort, the distributions and the
/// fitter. Throws Error `known_answer_failed` if this device gets one wrong.
text::Json check_known_answers(calculator::Engine& engine);

}  // namespace gynrisk::workbench
