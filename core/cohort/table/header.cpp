#include "cohort/table/header.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "findings/reading.hpp"
#include "findings/written_number.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

using text::concat;
using text::trimmed;

/// How far down a header is looked for.
constexpr std::size_t opening_rows = 50;
/// A taller merge is a label beside the table.
constexpr std::uint32_t tallest_heading = 4;

bool is_among(std::string_view word, const std::vector<std::string>& words) {
  return std::ranges::any_of(words, [&](const auto& one) { return text::same_words(word, one); });
}

/// The merged ranges that show a heading in this row.
std::vector<CellRange> merged_headings(const Sheet& sheet, const SheetRow& row) {
  std::vector<CellRange> ranges;
  for (const CellRange& range : sheet.marks.merged) {
    if (range.first_line <= row.line && row.line <= range.last_line &&
        range.last_line - range.first_line < tallest_heading && !row[range.first_column].is_blank())
      ranges.push_back(range);
  }
  return ranges;
}

bool is_wide(const CellRange& range) { return range.last_column > range.first_column; }

/// Whether the row has words, such as units, over columns of numbers, and nothing seen below.
bool has_units(std::span<const SheetRow> rows, std::size_t row) {
  const auto end = std::min(rows.size(), row + opening_rows);
  std::size_t over_numbers = 0;
  for (std::size_t at = 0; at < rows[row].cells; ++at) {
    const auto word = trimmed(rows[row][at].text);
    if (findings::means_missing(word)) continue;
    if (findings::read_written_number(word)) return false;
    std::size_t numbers = 0;
    for (auto below = row + 1; below < end; ++below) {
      if (trimmed(rows[below][at].text) == word) return false;
      numbers += rows[below][at].is_number() ? 1 : 0;
    }
    over_numbers += 2 * numbers >= end - row ? 1 : 0;
  }
  return over_numbers > 0;
}

/// Whether all of the row's cells, and more than one, lie under headings that span columns.
bool has_subheadings(const SheetRow& row, std::span<const CellRange> above) {
  std::size_t under = 0;
  for (const CellRange& range : above | std::views::filter(is_wide)) {
    for (auto at = range.first_column; at <= range.last_column && at < row.cells; ++at)
      under += row[at].is_blank() ? 0 : 1;
  }
  return under > 1 && under == row.filled();
}

/// Whether the row groups the columns of the next, and is not just a title.
bool has_group_headings(const Sheet& sheet, const SheetRow& row) {
  return std::ranges::any_of(merged_headings(sheet, row), is_wide) &&
         (row.filled() > 1 || row[0].is_blank());
}

struct Heading {
  /// The heading made from the cells that stand over this column alone.
  std::string own;
  /// The headings that are merged over several columns, from the top down.
  std::vector<std::string> groups;
  bool starts_group = false;

  void add_own(const std::string& more) {
    if (more.empty() || own == more || own.ends_with(concat({"(", more, ")"}))) return;
    if (own.empty()) {
      own = more;
    } else if (!findings::means_missing(more)) {
      own = concat({own, " (", more, ")"});
    }
  }
};

std::vector<Heading> headings_in(const Sheet& sheet, HeaderRows rows, std::size_t columns) {
  std::vector<Heading> headings(columns);
  for (auto at = rows.first; at <= rows.last; ++at) {
    const SheetRow& row = sheet.rows[at];
    std::vector<bool> grouped(columns);
    for (const CellRange& range : merged_headings(sheet, row)) {
      if (!is_wide(range)) continue;
      const auto group = on_one_line(row[range.first_column].text);
      for (auto column = range.first_column; column <= range.last_column && column < columns;
           ++column) {
        auto& heading = headings[column];
        if (!std::ranges::contains(heading.groups, group)) heading.groups.push_back(group);
        heading.starts_group = column == range.first_column;
        grouped[column] = true;
      }
    }
    for (std::size_t column = 0; column < columns; ++column) {
      if (!grouped[column]) headings[column].add_own(on_one_line(row[column].text));
    }
  }
  return headings;
}

/// The unit that ends `Diameters (cm)` or `Diameters in cm`; empty if there is none.
std::string_view closing_unit(std::string_view heading, const HeaderWords& words) {
  heading = heading.substr(0, heading.find_last_not_of(")]") + 1);
  heading.remove_prefix(heading.find_last_of(" ,([") + 1);
  return words.is_unit(heading) ? heading : std::string_view();
}

std::string grouped_header(const Heading& heading, bool is_repeated, const HeaderWords& words) {
  std::string group;
  std::string_view unit;
  for (const auto& part : heading.groups) {
    group = group.empty() ? part : concat({group, " ", part});
    if (const auto closing = closing_unit(part, words); !closing.empty()) unit = closing;
  }
  const auto& own = heading.own;
  if (own.empty()) return group;
  if (words.is_unit(own) || Cell{own}.is_number() || words.is_finding(heading.groups.back()))
    return concat({group, " (", own, ")"});
  if (is_repeated) return concat({group, " ", own});
  return unit.empty() || !closing_unit(own, words).empty() ? own : concat({own, " (", unit, ")"});
}

}  // namespace

bool HeaderWords::is_finding(std::string_view word) const { return is_among(word, findings); }

bool HeaderWords::is_unit(std::string_view word) const { return is_among(word, units); }

std::string on_one_line(std::string_view text) {
  std::string line;
  for (text = trimmed(text); !text.empty();) {
    if (const bool opens = text::consume(text, "（"); opens || text::consume(text, "）")) {
      line += opens ? '(' : ')';
      continue;
    }
    const bool space = text::leading_space(text) > 0;
    line += space ? ' ' : text.front();
    text = space ? trimmed(text) : text.substr(1);
  }
  return line;
}

std::size_t find_header(const Sheet& sheet) {
  const auto& rows = sheet.rows;
  std::size_t widest = 0;
  for (const SheetRow& row : rows | std::views::take(opening_rows))
    widest = std::max(widest, row.filled());
  std::size_t header = 0;
  while (2 * rows[header].filled() <= widest) ++header;
  while (header + 2 < rows.size() && rows[header + 1].numbers() == 0 &&
         rows[header + 1].filled() > rows[header].filled() && rows[header + 2].numbers() > 0) {
    ++header;
  }
  return header;
}

HeaderRows header_rows(const Sheet& sheet, std::size_t row, bool guess) {
  const auto& rows = sheet.rows;
  HeaderRows header{row, row};
  const auto tied = [&](std::size_t upper) {
    return std::ranges::any_of(merged_headings(sheet, rows[upper]), [&](const CellRange& range) {
      return range.last_line >= rows[upper + 1].line;
    });
  };
  while (header.first > 0 &&
         (tied(header.first - 1) || (rows[header.first - 1].line + 1 == rows[header.first].line &&
                                     has_group_headings(sheet, rows[header.first - 1])))) {
    --header.first;
  }
  while (header.last + 1 < rows.size() && tied(header.last)) ++header.last;

  const auto next = header.last + 1;
  if (guess && next + 1 < rows.size() && rows[next].numbers() == 0 &&
      (has_units(rows, next) ||
       has_subheadings(rows[next], merged_headings(sheet, rows[header.last])))) {
    header.last = next;
  }
  return header;
}

std::vector<std::string> read_headers(const Sheet& sheet, HeaderRows rows, std::size_t columns,
                                      const HeaderWords& words) {
  const auto headings = headings_in(sheet, rows, columns);
  std::map<std::string_view, int> times;
  for (const auto& heading : headings) ++times[heading.own];

  const auto body = std::span(sheet.rows).subspan(rows.last + 1);
  std::vector<std::string> headers;
  for (const auto& heading : headings) {
    const auto is_blank = [&](const SheetRow& row) { return row[headers.size()].is_blank(); };
    // Columns may be merged only to make one wide one.
    const bool alone = heading.groups.empty() || (heading.own.empty() && !heading.starts_group &&
                                                  std::ranges::all_of(body, is_blank));
    headers.push_back(alone ? heading.own : grouped_header(heading, times[heading.own] > 1, words));
  }
  return headers;
}

}  // namespace gynrisk::cohort
