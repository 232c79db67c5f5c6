#pragma once

#include "text/document.hpp"

namespace gynrisk::scoring {

/// Checks a model file's format, and the members that play no part in a result.
void check_header(const text::JsonCursor& file);

}  // namespace gynrisk::scoring
