#pragma once

#include <functional>
#include <string>

#include "findings/catalogue.hpp"
#include "studies/definition/terms.hpp"

// A definition's choices as formulas of the model file.
namespace gynrisk::definition {

bool is_numeric(const findings::Finding& finding);
/// Null if the finding has no such unit.
const findings::Unit* unit_named(const findings::Finding& finding, std::string_view name);
/// A name for formulas, made from a label, that is neither taken nor reserved.
std::string new_id(std::string_view label, const std::function<bool(const std::string&)>& is_taken);
/// Compiles formulas of the catalogue's findings into the program.
expression::Scope scope_of(const findings::Catalogue& catalogue, expression::Program& program);
/// By the fewest digits that read back as it.
std::string exact_text(double number);

/// The finding in its unit, then capped, shifted, transformed, centred, divided and raised; or else
/// compared. `finding` is null for a factor that has a formula. Throws Error.
std::string formula_of(const Factor& factor, const findings::Finding* finding);

}  // namespace gynrisk::definition
