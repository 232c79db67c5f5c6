#pragma once

#include <span>

#include "cohort/table/sheet.hpp"

// A merged range shows its first cell's value in all of its cells. Rows that hold nothing of their
// own stay empty, so a patient whose every cell is two rows high is still one patient.
namespace gynrisk::cohort {

/// Repeats each range's value down its first column, and empties whatever else it covers.
void fill_merged_down(Sheet& sheet);

/// Then repeats it across, into those of its columns that have a header.
void fill_merged_across(Sheet& sheet, std::span<const std::string> headers);

}  // namespace gynrisk::cohort
