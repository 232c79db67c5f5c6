#pragma once

#include <functional>

#include "scoring/library.hpp"
#include "scoring/model.hpp"

namespace gynrisk::scoring {

/// Compiles a file's population, steps, result, bands and advice. The catalogue must already hold
/// the file's own findings, and those of the models written inside it. It takes the exclusions of
/// the question that it names, and those of `question` too.
Computation read_computation(const text::JsonCursor& file, const Library& library,
                             const findings::Catalogue& catalogue, expression::Program& program,
                             std::string_view question = {});

/// Compiles steps on the built-in findings, and calls `read` with a scope that knows their names.
void with_steps(const text::JsonCursor& steps, const Library& library, expression::Program& program,
                const std::function<void(const expression::Scope&)>& read);

Level read_level(const text::JsonCursor& place);

}  // namespace gynrisk::scoring
