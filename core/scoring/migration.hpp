#pragma once

#include "text/document.hpp"
#include "text/json.hpp"

// The only code that knows format 1 of the model file. docs/model-file.md lists the differences.
namespace gynrisk::scoring {

inline constexpr double model_format = 2;

/// Whether the file, or a model written inside it, has format 1.
bool needs_migration(const text::JsonCursor& file);

/// The same model in format 2. Every formula, coefficient and name stays as it is. What the
/// migration does not know is copied, for the reader to judge.
text::Json migrated(const text::JsonCursor& file);

/// These two members of a model file, or of a network in a recipe, from either format.
text::Json migrated_checks(const text::JsonCursor& file);
text::Json migrated_provenance(const text::JsonCursor& file);

}  // namespace gynrisk::scoring
