#pragma once

#include <span>
#include <string>
#include <string_view>

#include "option_error.hpp"
#include "text/document.hpp"
#include "text/json.hpp"

// Checks options against their schemas and fills in their defaults, so that the code which reads
// them need do neither. A bad value throws OptionError, and an unknown key Error `invalid_recipe`.
namespace gynrisk::api {

/// The recipe, checked and with defaults filled in. Only the named `sections`, such as `develop`,
/// are checked and kept, so that a mistake in one does not block another.
text::Json completed_recipe(const text::JsonCursor& recipe, std::span<const std::string> sections);

/// The request with its `recipe` and the operation's own options completed. A job's `plan` and
/// `merge` have the options of the job.
text::Json completed_request(std::string_view operation, const text::JsonCursor& request);

/// The refusal as a sentence that names the option by its label.
std::string labelled_message(std::string_view operation, const OptionError& error);

}  // namespace gynrisk::api
