#pragma once

#include <optional>
#include <string_view>

// Telling the separator of delimited text, whose lines end in a line feed alone.
namespace gynrisk::cohort {

/// Removes a first line such as Excel's `sep=;`, and returns the character that it names.
std::optional<std::string_view> consume_separator_hint(std::string_view& text);

/// The separator that gives most of the first lines one and the same width; a comma if none does.
char likeliest_separator(std::string_view lines);

}  // namespace gynrisk::cohort
