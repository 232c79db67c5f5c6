#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "findings/finding.hpp"

// Numbers as they are typed, or copied from a spreadsheet.
namespace gynrisk::network_study {

using Names = std::vector<std::string>;

/// Reads a typed value of the finding. Throws an Error unless there is a number.
double read_measurement(const findings::Finding& finding, std::string_view text);

/// A block of probabilities, row by row, from lines of cells with tabs, semicolons or spaces
/// between them. `25%` and `0,25` are 0.25, and an empty cell is missing. A header may change the
/// order of `columns`. The rows are the combinations of `axes`, the last changing fastest, and any
/// labels to their left must say so. Throws Error `invalid_edit`, naming the row.
std::vector<double> read_block(std::string_view text, std::span<const Names> axes,
                               const Names& columns);

}  // namespace gynrisk::network_study
