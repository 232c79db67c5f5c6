#pragma once

#include <string_view>
#include <vector>

#include "findings/examination.hpp"
#include "scoring/library.hpp"
#include "scoring/model.hpp"

namespace gynrisk::scoring {

/// Compiles a model file and runs its worked examples. Throws Error `invalid_model`, with the place
/// and the cause, or `newer_format`. An earlier format is migrated, so a model's `source` is always
/// in today's.
Model read_model(std::string_view source, const Library& library);

/// The same model under another question's exclusions.
Model under_question(const Model& model, std::string_view question, const Library& library);

/// Works out what a model's finished program rests on.
void link(Model& model);

/// An object of findings by id, as in a worked example; `units` likewise gives their units.
std::vector<findings::Entry> read_entries(const text::JsonCursor& values,
                                          const text::JsonCursor& units);

}  // namespace gynrisk::scoring
