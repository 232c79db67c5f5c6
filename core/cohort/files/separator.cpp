#include "cohort/files/separator.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include "cohort/files/split_cells.hpp"
#include "cohort/table/sheet.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

/// In order of preference: a comma may be a decimal mark, and a space part of any name.
constexpr std::array separators{'\t', ';', '|', ',', ' '};
constexpr std::size_t rows_looked_at = 100;
constexpr std::size_t rows_above_header = 20;

/// The first rows, packed. It splits a line at a time, since a row may take any number of them.
std::string first_rows(std::string_view lines, char separator) {
  std::string packed;
  std::size_t length = 0;
  for (std::size_t rows = 0; rows < rows_looked_at && !lines.empty();) {
    length = std::min(lines.find('\n', 2 * length), lines.size() - 1) + 1;
    const auto before = packed.size();
    const auto taken =
        split_cells(lines.substr(0, length), separator, length == lines.size(), packed).taken;
    rows += std::ranges::count(std::string_view(packed).substr(before), row_end);
    lines.remove_prefix(taken);
    length -= taken;
  }
  return packed;
}

/// The share of the rows that have the commonest width, lessened if none could be a header.
double agreement(std::string_view lines, char separator) {
  const auto packed = first_rows(lines, separator);
  std::map<std::size_t, std::size_t> rows_by_width;
  std::size_t rows = 0;
  std::size_t most = 0;
  bool has_header = false;
  for (const auto row : packed | std::views::split(row_end) | std::views::take(rows_looked_at)) {
    std::size_t width = 0;
    std::size_t filled = 0;
    bool has_number = false;
    for (const auto written : row | std::views::split(cell_end)) {
      const auto cell = text::trimmed(std::string_view(written));
      ++width;
      filled += cell.empty() ? 0 : 1;
      has_number = has_number || cell.substr(0, 1).find_first_of("0123456789,;") == 0;
    }
    if (filled == 0) continue;
    // A row in which the separator only pads a value or ends the line is no header.
    has_header = has_header || (rows < rows_above_header && filled > 1 && !has_number);
    ++rows;
    if (width > 1) most = std::max(most, ++rows_by_width[width]);
  }
  return double(most) / double(std::max<std::size_t>(rows, 1)) * (has_header ? 1 : 0.6);
}

}  // namespace

std::optional<std::string_view> consume_separator_hint(std::string_view& text) {
  const auto end = text.find('\n');
  auto line = text.substr(0, end);
  text::consume(line, "\"");
  if (end == std::string_view::npos || line.size() < 5 ||
      !text::same_words(line.substr(0, 4), "sep="))
    return std::nullopt;
  const auto named = line.substr(4, 1);
  line.remove_prefix(5);
  text::consume(line, "\"");
  // A spreadsheet that saves the file again pads this line as it does any other.
  if (text::trimmed(line).find_first_not_of(",;") != std::string_view::npos) return std::nullopt;
  text.remove_prefix(end + 1);
  return named;
}

char likeliest_separator(std::string_view lines) {
  std::array<double, separators.size()> scores{};
  std::ranges::transform(separators, scores.begin(), [&](char c) { return agreement(lines, c); });
  const double best = std::ranges::max(scores);
  for (std::size_t at = 0; at < separators.size(); ++at) {
    const bool beats_spaces = separators[at] == ',' && scores[at] > 0.5;
    if (scores[at] > 0 && (scores[at] >= 0.9 * best || beats_spaces)) return separators[at];
  }
  return ',';
}

}  // namespace gynrisk::cohort
