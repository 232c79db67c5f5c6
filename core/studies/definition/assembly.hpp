#pragma once

#include "scoring/library.hpp"
#include "text/document.hpp"
#include "text/json.hpp"

namespace gynrisk::definition {

/// The format of the definition that a model file carries in `extensions.definition`.
inline constexpr double definition_format = 1;

/// A definition as a model file, or all that is wrong with it: the reply of the operation `define`.
/// The model's evidence is `unchecked` unless its worked examples agree.
text::Json assemble(const text::JsonCursor& definition, const scoring::Library& library);

}  // namespace gynrisk::definition
