#include "cohort/table/merged_cells.hpp"

#include <algorithm>

namespace gynrisk::cohort {
namespace {

/// Calls `edit(cells, range)` for each row and each range that covers it, and keeps the changes.
void edit_merged_rows(Sheet& sheet, auto edit) {
  auto& ranges = sheet.marks.merged;
  std::ranges::stable_sort(ranges, {}, &CellRange::first_line);
  auto waiting = ranges.begin();
  std::vector<CellRange> covering;
  std::vector<Cell> cells;
  for (SheetRow& row : sheet.rows) {
    for (; waiting != ranges.end() && waiting->first_line <= row.line; ++waiting)
      covering.push_back(*waiting);
    std::erase_if(covering, [&](const CellRange& range) { return range.last_line < row.line; });
    if (covering.empty()) continue;

    cells.resize(row.cells);
    for (std::size_t at = 0; at < row.cells; ++at) cells[at] = row[at];
    for (const CellRange& range : covering) edit(cells, range);
    bool changed = false;
    for (std::size_t at = 0; at < cells.size(); ++at) changed |= cells[at].text != row[at].text;
    if (changed) row = sheet.stored(cells, row.line);
  }
}

void put_cell(std::vector<Cell>& cells, std::size_t column, Cell cell) {
  if (column >= cells.size() && !cell.text.empty()) cells.resize(column + 1);
  if (column < cells.size()) cells[column] = cell;
}

}  // namespace

void fill_merged_down(Sheet& sheet) {
  if (sheet.marks.merged.empty()) return;
  edit_merged_rows(sheet, [&](std::vector<Cell>& cells, const CellRange& range) {
    put_cell(cells, range.first_column, sheet.at_line(range.first_line)[range.first_column]);
    // LibreOffice keeps the values that a merge has covered.
    for (auto at = range.first_column + 1; at <= range.last_column && at < cells.size(); ++at)
      cells[at] = {};
  });
  std::erase_if(sheet.rows, [](const SheetRow& row) { return row.filled() == 0; });
}

void fill_merged_across(Sheet& sheet, std::span<const std::string> headers) {
  edit_merged_rows(sheet, [&](std::vector<Cell>& cells, const CellRange& range) {
    if (range.first_column >= cells.size()) return;
    for (auto at = range.first_column + 1; at <= range.last_column && at < headers.size(); ++at) {
      if (!headers[at].empty()) put_cell(cells, at, cells[range.first_column]);
    }
  });
}

}  // namespace gynrisk::cohort
