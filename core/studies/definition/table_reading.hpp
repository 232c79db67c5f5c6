#pragma once

#include "findings/catalogue.hpp"
#include "studies/definition/pasted_text.hpp"
#include "text/document.hpp"
#include "text/json.hpp"

namespace gynrisk::definition {

/// A paper's table as terms, with a note of whatever was left out or assumed. The request and the
/// reply are those of the operation `define.read`. Throws Error `invalid_definition`.
text::Json read_table(Grid grid, const text::JsonCursor& request,
                      const findings::Catalogue& built_in);

}  // namespace gynrisk::definition
