#include "cohort/table/layout.hpp"

#include <algorithm>
#include <unordered_set>

#include "cohort/columns/identifiers.hpp"
#include "cohort/table/extra_cells.hpp"
#include "cohort/table/merged_cells.hpp"
#include "error.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

using text::concat;
using text::in_quotes;

[[noreturn]] void refuse_table(const std::string& cause) { throw Error("invalid_table", cause); }

std::size_t header_position(const Sheet& sheet, std::optional<std::size_t> line) {
  const auto& rows = sheet.rows;
  if (line) {
    const auto found = std::ranges::find(rows, *line, &SheetRow::line);
    if (found == rows.end())
      refuse_table(concat({"Row ", whole(*line), " is empty, so it is no header."}));
    return found - rows.begin();
  }
  const auto at = find_header(sheet);
  if (rows[at].numbers() == rows[at].filled()) {
    refuse_table(
        concat({"Row ", whole(rows[at].line), " has only numbers. The table needs a header."}));
  }
  return at;
}

/// Takes the header, its repeats and whatever is above it out of the sheet's rows.
void take_header(Sheet& sheet, std::optional<std::size_t> line, bool ragged,
                 const HeaderWords& words, Layout& layout) {
  auto& rows = sheet.rows;
  auto& notes = layout.notes;
  const auto at = header_position(sheet, line);
  layout.header_line = rows[at].line;
  const auto columns = ragged ? std::ranges::max(rows, {}, &SheetRow::cells).cells : rows[at].cells;
  drop_section_headings(sheet, rows[at].line, rows[at].cells, notes);

  const auto header = header_rows(sheet, at, !line);
  layout.headers = read_headers(sheet, header, columns, words);
  const auto top = whole(rows[header.first].line);
  if (header.first > 0)
    notes.push_back(concat({"The header is row ", top, "; what is above it is left out."}));
  if (header.last > header.first) {
    const auto bottom = whole(rows[header.last].line);
    notes.push_back(header.last == header.first + 1
                        ? concat({"Row ", bottom, " is read as the header's second line."})
                        : concat({"Rows ", top, " to ", bottom, " are read as one header."}));
  }

  const auto body = rows.begin() + static_cast<std::ptrdiff_t>(header.last) + 1;
  const std::vector lines(rows.begin() + static_cast<std::ptrdiff_t>(header.first), body);
  rows.erase(rows.begin(), body);
  const auto repeats = std::erase_if(rows, [&](const SheetRow& row) {
    return std::ranges::any_of(lines, [&](const SheetRow& own) {
      for (std::size_t column = 0; column < columns; ++column) {
        if (row[column].text != own[column].text) return false;
      }
      return true;
    });
  });
  if (repeats > 0)
    notes.push_back(concat({"Repeats of the header left out: ", whole(repeats), "."}));
}

/// Whether the rows start with names that have no header; nothing if only the user can say. Their
/// one cell too many could also come from a separator at each row's end, or a decimal comma.
std::optional<bool> has_row_names(std::span<const SheetRow> rows, char separator,
                                  const Layout& layout, const HeaderWords& words) {
  const auto columns = layout.headers.size();
  std::unordered_set<std::string_view> names;
  bool count_rows = true;
  bool rise = true;
  bool end_blank = true;
  std::string_view last;
  for (const SheetRow& row : rows) {
    const auto name = row[0].text;
    if (row.cells != columns + 1 || name.empty() || !names.insert(name).second) return false;
    count_rows = count_rows && name == whole(names.size());
    rise = rise && std::ranges::all_of(name, text::is_digit) &&
           std::pair(name.size(), name) > std::pair(last.size(), last);
    end_blank = end_blank && row[columns].is_blank();
    last = name;
  }
  const auto& first = layout.headers[0];
  const bool heads_ids = first.empty() || identifies_rows(first, {});
  if (end_blank && (!rise || heads_ids)) return false;
  const bool has_no_other_cause = !end_blank && separator != ',' && !heads_ids;
  if (count_rows && rows.size() > 1 && (has_no_other_cause || words.is_finding(first))) return true;
  return std::nullopt;
}

void settle_row_names(const Sheet& sheet, char separator, const LayoutChoices& choices,
                      Layout& layout) {
  const auto named = choices.row_names.or_else(
      [&] { return has_row_names(sheet.rows, separator, layout, choices.words); });
  const SheetRow& row = sheet.rows[0];
  if (!named) {
    const auto starts = [&](std::size_t at) {
      return concat({in_quotes(layout.headers[0]), " starts with ", in_quotes(row[at].text)});
    };
    layout.question = {"row_names",
                       "Every row has one cell more than the header. Does each start with a row "
                       "name, as R writes them?",
                       {{"yes", starts(1)}, {"no", starts(0)}}};
  } else if (*named && row.cells > layout.headers.size()) {
    layout.headers.emplace(layout.headers.begin());
    layout.notes.emplace_back(
        "The first column is read as row names, since the header has one cell fewer than the "
        "rows.");
  }
}

void check_widths(std::span<const SheetRow> rows, Layout& layout) {
  const auto& headers = layout.headers;
  std::size_t named = headers.size();
  while (named > 0 && headers[named - 1].empty()) --named;
  std::vector<std::uint32_t> short_lines;
  for (const SheetRow& row : rows) {
    if (row.cells < named) short_lines.push_back(row.line);
    for (std::size_t at = headers.size(); at < row.cells; ++at) {
      if (row[at].is_blank()) continue;
      refuse_table(concat(
          {"Row ", whole(row.line), " has ", in_quotes(row[at].text), " in column ", whole(at + 1),
           ", but the header in row ", whole(layout.header_line), " has ", whole(headers.size()),
           " columns. Is there a separator in a cell that has no quotes round it?"}));
    }
  }
  if (short_lines.empty()) return;
  layout.notes.push_back(
      concat({"Rows with fewer cells than the header: ", whole(short_lines.size()), ", from row ",
              whole(short_lines[0]), ". Their last cells are read as missing."}));
}

void settle_hidden_rows(Sheet& sheet, std::optional<bool> wanted, Layout& layout) {
  const auto lines = lines_within(sheet, sheet.marks.hidden_rows);
  if (lines.empty()) return;
  const auto all = whole(sheet.rows.size());
  if (!wanted) {
    layout.question = {
        "hidden_rows",
        concat({whole(lines.size()), " of the sheet's ", all, " rows ",
                lines.size() > 1 ? "are" : "is", " hidden or filtered out. Choose which to read."}),
        {{"include", concat({"all ", all, " rows"})},
         {"exclude", concat({"only the ", whole(sheet.rows.size() - lines.size()), " shown"})}}};
  } else if (*wanted) {
    layout.notes.push_back(concat({"Hidden or filtered rows included: ",
                                   counted_from(lines.size(), "row " + whole(lines[0])), "."}));
  } else {
    drop_lines(sheet, lines, "Hidden or filtered rows", layout.notes);
    if (sheet.rows.empty()) refuse_table("Every row of the table is hidden.");
  }
}

/// Notes those of the ranges that lie among the patients.
void note_cells(const Sheet& sheet, std::vector<CellRange> ranges, std::string_view what,
                std::string_view advice, Layout& layout) {
  std::erase_if(ranges, [&](const CellRange& range) {
    const auto row = std::ranges::lower_bound(sheet.rows, range.first_line, {}, &SheetRow::line);
    return row == sheet.rows.end() || row->line > range.last_line;
  });
  if (ranges.empty()) return;
  const auto first = cell_name(ranges[0].first_line, ranges[0].first_column);
  layout.notes.push_back(concat({what, ": ", counted_from(ranges.size(), first), ".", advice}));
}

void note_hidden_columns(std::span<const CellRange> ranges, Layout& layout) {
  constexpr std::size_t most_named = 10;
  std::vector<std::string> names;
  for (const CellRange& range : ranges) {
    for (auto at = range.first_column; at <= range.last_column && at < layout.headers.size();
         ++at) {
      if (layout.headers[at].empty() || names.size() > most_named) continue;
      names.push_back(names.size() < most_named ? in_quotes(layout.headers[at]) : "more");
    }
  }
  if (!names.empty())
    layout.notes.push_back(concat({"Hidden columns included: ", text::listed(names, "and"), "."}));
}

}  // namespace

Layout lay_out(Sheet& sheet, std::optional<std::size_t> header_line, char separator,
               const LayoutChoices& choices) {
  const bool ragged = separator == 0;
  Layout layout{.notes = choices.earlier_notes};
  const auto require_rows = [&](const char* cause) {
    if (sheet.rows.empty()) refuse_table(cause);
  };
  fill_merged_down(sheet);
  require_rows("The table is empty.");
  drop_stray_cells(sheet, layout.notes);
  drop_totals(sheet, layout.notes);
  require_rows("The table has only totals.");
  take_header(sheet, header_line, ragged, choices.words, layout);
  require_rows("The table has a header and no rows.");
  drop_rule(sheet, layout.notes);
  if (!ragged) settle_row_names(sheet, separator, choices, layout);
  settle_hidden_rows(sheet, choices.with_hidden_rows, layout);
  if (layout.question) return layout;

  const auto rows = double(sheet.rows.size());
  require_within_limits(rows, rows * double(layout.headers.size()));
  if (!ragged) check_widths(sheet.rows, layout);
  fill_merged_across(sheet, layout.headers);
  note_cells(sheet, sheet.marks.merged, "Merged cells read in each place that they cover", "",
             layout);
  note_cells(sheet, sheet.marks.uncalculated, "Formulas without a result, read as missing",
             " Open the workbook in a spreadsheet program and save it.", layout);
  note_hidden_columns(sheet.marks.hidden_columns, layout);
  sheet.marks = {};
  return layout;
}

}  // namespace gynrisk::cohort
