#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "findings/finding.hpp"
#include "text/document.hpp"

// Numbers as they are typed, or copied from a spreadsheet.
namespace gynrisk::network_study {

using Names = std::vector<std::string>;

/// Reads a typed value of the finding. Throws an Error unless there is a number.
double read_measurement(const findings::Finding& finding, std::string_view text);

/// `0.25`, `0,25`, `25%` or `1/4`. Missing if the text is none of these; it may be over 1.
double read_probability(std::string_view text);

/// Names with semicolons between them, or else commas. A comma in brackets, as in (0,35], is part
/// of its name.
Names read_names(std::string_view text);

/// Rising cut points, from a list or from one text with semicolons or commas between them. Where
/// commas could be either separators or decimal marks, as in `1,66`, it throws Error
/// `invalid_edit`, as it does for any other fault.
std::vector<double> read_cut_points(findings::Finding finding, const text::JsonCursor& given);

/// A block of probabilities, row by row, from lines of cells with tabs, semicolons or spaces
/// between them. An empty cell is missing. A header may change the
/// order of `columns`. The rows are the combinations of `axes`, the last changing fastest, and any
/// labels to their left must say so. Throws Error `invalid_edit`, naming the row.
std::vector<double> read_block(std::string_view text, std::span<const Names> axes,
                               const Names& columns);

}  // namespace gynrisk::network_study
