#pragma once

#include <string>
#include <utility>
#include <vector>

#include "assessment/sheet.hpp"
#include "scoring/library.hpp"
#include "text/document.hpp"

namespace gynrisk::assessment {

/// The named passages of a question's `narrative`, as they read for one mass.
using Passages = std::vector<std::pair<std::string, std::string>>;

/// The findings of each sheet as prose. `safeguards` names the sheets' built-in findings.
///
/// A passage is a phrase. A phrase is a text, or has a `text` and perhaps a condition, `when`, and
/// phrases of its own: the `first` that says anything, or `all`, with the word that is to `join`
/// them. They stand for `{}` in its text. It says nothing unless its condition holds, each finding
/// in its text has a value, and one of its own phrases says something. A finding that is refused or
/// contradicted has no value here.
std::vector<Passages> narrate(const text::JsonCursor& narrative, const scoring::Library& library,
                              const scoring::Model& safeguards, std::span<const Sheet> sheets);

}  // namespace gynrisk::assessment
