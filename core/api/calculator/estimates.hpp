#pragma once

#include "text/document.hpp"
#include "text/json.hpp"

namespace gynrisk::calculator {

/// The reply to `compare_estimates`.
text::Json compare_estimates(const text::JsonCursor& request);

}  // namespace gynrisk::calculator
