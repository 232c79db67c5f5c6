#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gynrisk::definition {

using Grid = std::vector<std::vector<std::string>>;

/// The cells of a table that was copied from a web page or a spreadsheet (tabs), from CSV or
/// Markdown, or from a PDF (spaces alone). Throws Error if it is too long.
Grid cells_of(std::string_view pasted);

}  // namespace gynrisk::definition
