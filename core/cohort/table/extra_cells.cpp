#include "cohort/table/extra_cells.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "findings/reading.hpp"
#include "findings/written_number.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

using text::concat;

/// So many empty rows or columns put a cell out of sight of the table.
constexpr std::uint32_t far_off = 50;
/// More values than this are part of the table, however far off.
constexpr std::size_t most_strays = 20;

/// The first column of the empty ones beyond which there are only stray values.
std::size_t columns_before_strays(std::span<const SheetRow> rows) {
  const auto width = std::ranges::max(rows, {}, &SheetRow::cells).cells;
  if (width <= far_off) return width;
  std::vector<std::size_t> values(width);
  for (const SheetRow& row : rows) {
    for (std::size_t at = 0; at < row.cells; ++at) values[at] += row[at].is_blank() ? 0 : 1;
  }
  std::size_t kept = width;
  std::size_t beyond = 0;
  for (std::size_t at = width, gap = 0; at > 0 && beyond <= most_strays; --at) {
    if (values[at - 1] > 0 && gap >= far_off) kept = at;
    gap = values[at - 1] > 0 ? 0 : gap + 1;
    beyond += values[at - 1];
  }
  return kept;
}

/// The first of the last rows that are far below the others, and have one value each.
std::size_t rows_before_strays(std::span<const SheetRow> rows) {
  std::size_t kept = rows.size();
  for (auto at = rows.size() - 1; at > 0 && rows.size() - at <= most_strays; --at) {
    if (rows[at].filled() > 1) break;
    if (rows[at].line - rows[at - 1].line > far_off) kept = at;
  }
  const auto has_several = [](const SheetRow& row) { return row.filled() > 1; };
  return std::ranges::any_of(rows, has_several) ? kept : rows.size();
}

bool is_total_label(std::string_view label) {
  static constexpr auto labels = std::to_array<std::string_view>(
      {"total", "totals", "grand total", "sum", "mean", "average", "median", "sd", "min", "max",
       "count", "totaal", "totale", "summe", "gesamt", "mittelwert", "moyenne", "合计", "合計"});
  label = text::trimmed(label.substr(0, label.find_first_of(":(")));
  return std::ranges::any_of(labels, [&](auto one) { return text::same_words(label, one); });
}

/// Whether the last row is numbers after such a label as "Total", which is no value of its column.
bool ends_in_total(std::span<const SheetRow> rows) {
  const SheetRow& row = rows.back();
  std::size_t label = 0;
  while (label < row.cells && row[label].is_blank()) ++label;
  if (!is_total_label(row[label].text) || row.numbers() == 0) return false;
  for (auto at = label + 1; at < row.cells; ++at) {
    const auto cell = text::trimmed(row[at].text);
    if (!findings::read_written_number(cell) && !findings::means_missing(cell)) return false;
  }
  return std::ranges::count_if(rows, [&](const SheetRow& other) {
           return text::same_words(other[label].text, row[label].text);
         }) == 1;
}

}  // namespace

std::string counted_from(std::size_t count, std::string_view first) {
  return concat({whole(count), count > 1 ? ", from " : ", ", first});
}

std::vector<std::uint32_t> lines_within(const Sheet& sheet, std::vector<CellRange> ranges) {
  std::ranges::sort(ranges, {}, &CellRange::first_line);
  std::vector<std::uint32_t> lines;
  auto row = sheet.rows.begin();
  for (const CellRange& range : ranges) {
    for (; row != sheet.rows.end() && row->line <= range.last_line; ++row) {
      if (row->line >= range.first_line) lines.push_back(row->line);
    }
  }
  return lines;
}

void drop_lines(Sheet& sheet, std::span<const std::uint32_t> lines, std::string_view what,
                LayoutNotes& notes) {
  if (lines.empty()) return;
  std::erase_if(sheet.rows,
                [&](const SheetRow& row) { return std::ranges::binary_search(lines, row.line); });
  notes.push_back(
      concat({what, " left out: ", counted_from(lines.size(), "row " + whole(lines[0])), "."}));
}

void drop_stray_cells(Sheet& sheet, LayoutNotes& notes) {
  const auto columns = static_cast<std::uint32_t>(columns_before_strays(sheet.rows));
  std::vector<std::string> strays;
  const auto cut = [&](SheetRow& row, std::uint32_t kept) {
    for (auto at = kept; at < row.cells; ++at) {
      if (!row[at].is_blank()) strays.push_back(cell_name(row.line, at));
    }
    row.cells = std::min(row.cells, kept);
  };
  const auto drop_empty_rows = [&] {
    if (strays.empty()) return;
    std::erase_if(sheet.rows, [](const SheetRow& row) { return row.filled() == 0; });
  };
  for (SheetRow& row : sheet.rows) cut(row, columns);
  drop_empty_rows();
  for (SheetRow& row : std::span(sheet.rows).subspan(rows_before_strays(sheet.rows))) cut(row, 0);
  drop_empty_rows();
  if (!strays.empty()) {
    notes.push_back(
        concat({"Stray cells far from the table left out: ", text::listed(strays, "and"), "."}));
  }
}

void drop_totals(Sheet& sheet, LayoutNotes& notes) {
  auto lines = lines_within(sheet, sheet.marks.totals);
  for (std::span rows(sheet.rows); rows.size() > 2; rows = rows.first(rows.size() - 1)) {
    const auto place = std::ranges::lower_bound(lines, rows.back().line);
    if (place != lines.end() && *place == rows.back().line) continue;
    const bool is_footnote = rows.back().filled() == 1 && rows.back().numbers() == 0;
    if (is_footnote) continue;
    if (!ends_in_total(rows)) break;
    lines.insert(place, rows.back().line);
  }
  drop_lines(sheet, lines, "Rows of totals", notes);
}

void drop_rule(Sheet& sheet, LayoutNotes& notes) {
  if (sheet.rows.size() < 2) return;
  const SheetRow row = sheet.rows[0];
  for (std::size_t at = 0; at < row.cells; ++at) {
    if (row[at].text.find_first_not_of("-= ") != std::string_view::npos) return;
  }
  drop_lines(sheet, {&row.line, 1}, "Rows of dashes", notes);
}

void drop_section_headings(Sheet& sheet, std::uint32_t header_line, std::size_t columns,
                           LayoutNotes& notes) {
  std::vector<CellRange> headings;
  for (const CellRange& range : sheet.marks.merged) {
    const SheetRow row = sheet.at_line(range.first_line);
    const std::size_t across = range.last_column - range.first_column + 1;
    if (row.line > header_line && across > 1 && 2 * across > columns &&
        !row[range.first_column].is_blank() && row.filled() == 1) {
      headings.push_back(range);
    }
  }
  drop_lines(sheet, lines_within(sheet, std::move(headings)), "Headings across the table", notes);
}

}  // namespace gynrisk::cohort
