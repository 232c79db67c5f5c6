#pragma once

#include <string>
#include <vector>

#include "cohort/table/sheet.hpp"

// Leaving out what people put round a table. Each function adds a note of what it left out.
namespace gynrisk::cohort {

using LayoutNotes = std::vector<std::string>;

/// A few values beyond fifty empty columns, or by themselves beyond fifty empty rows.
void drop_stray_cells(Sheet& sheet, LayoutNotes& notes);

/// The rows that a workbook marks as totals, and last rows of numbers that are labelled so.
void drop_totals(Sheet& sheet, LayoutNotes& notes);

/// Rows below `header_line` that hold only a heading, merged across most of the table.
void drop_section_headings(Sheet& sheet, std::uint32_t header_line, std::size_t columns,
                           LayoutNotes& notes);

/// A first row of nothing but dashes, which rules off the header.
void drop_rule(Sheet& sheet, LayoutNotes& notes);

/// The lines of the sheet's rows that lie in any of the ranges, in order.
std::vector<std::uint32_t> lines_within(const Sheet& sheet, std::vector<CellRange> ranges);

/// Removes the rows at these lines, which are in order, and notes them as `what`.
void drop_lines(Sheet& sheet, std::span<const std::uint32_t> lines, std::string_view what,
                LayoutNotes& notes);

/// "1, row 14" or "3, from row 14".
std::string counted_from(std::size_t count, std::string_view first);

}  // namespace gynrisk::cohort
