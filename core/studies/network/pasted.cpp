#include "studies/network/pasted.hpp"

#include <algorithm>
#include <ranges>

#include "error.hpp"
#include "findings/reading.hpp"
#include "text/strings.hpp"

namespace gynrisk::network_study {
namespace {

using text::concat;
using text::in_quotes;
using Line = std::vector<std::string_view>;

std::vector<Line> lines_of(std::string_view text) {
  const char wide = text.contains(';') ? ';' : ' ';
  const char separator = text.contains('\t') ? '\t' : wide;
  std::vector<Line> lines;
  for (const auto line : std::views::split(text, '\n')) {
    Line cells;
    for (const auto cell : std::views::split(line, separator)) {
      std::string_view content(cell.begin(), cell.end());
      if (content.ends_with('\r')) content.remove_suffix(1);
      if (separator != ' ' || !content.empty()) cells.push_back(text::trimmed(content));
    }
    if (!std::ranges::all_of(cells, &std::string_view::empty)) lines.push_back(std::move(cells));
  }
  return lines;
}

double read_probability(std::string_view cell, std::size_t row) {
  if (findings::means_missing(cell)) return expression::missing;
  const bool percent = cell.ends_with('%');
  // No probability has thousands, so a comma is a decimal mark.
  const auto reading = findings::read_value({}, cell.substr(0, cell.size() - (percent ? 1 : 0)),
                                            {.decimal_mark = cell.contains(',') ? ',' : '.'});
  if (reading.problem || !(reading.value >= 0))
    throw Error("invalid_edit", concat({"Row ", std::to_string(row + 1), ": ", in_quotes(cell),
                                        " is not a probability."}));
  return percent ? reading.value / 100 : reading.value;
}

/// Rows in another order would put every number in the wrong place. A merged cell copies as empty.
void check_labels(std::span<const std::string_view> labels, std::span<const Names> axes,
                  std::size_t row) {
  std::size_t rest = row;
  for (const auto label : std::views::reverse(labels)) {
    std::string_view expected;
    if (!axes.empty()) {
      expected = axes.back()[rest % axes.back().size()];
      rest /= axes.back().size();
      axes = axes.first(axes.size() - 1);
    }
    if (label.empty() || text::same_words(label, expected)) continue;
    throw Error("invalid_edit",
                concat({"Row ", std::to_string(row + 1),
                        expected.empty() ? " has too many cells."
                                         : concat({" is labelled ", in_quotes(label), ", where ",
                                                   in_quotes(expected), " belongs."})}));
  }
}

}  // namespace

double read_measurement(const findings::Finding& finding, std::string_view text) {
  const auto reading = findings::read_value(finding, text);
  if (reading.problem && reading.problem->severity == findings::Severity::error)
    throw Error(reading.problem->code, reading.problem->message);
  if (expression::is_missing(reading.value))
    throw Error("invalid_evidence",
                concat({finding.label, ": ", in_quotes(text), " is not a number."}));
  return reading.value;
}

std::vector<double> read_block(std::string_view text, std::span<const Names> axes,
                               const Names& columns) {
  auto lines = lines_of(text);
  std::size_t rows = 1;
  for (const auto& axis : axes) rows *= axis.size();
  const std::size_t width = columns.size();
  const bool has_header =
      lines.size() == rows + 1 && lines[0].size() >= width &&
      std::ranges::is_permutation(std::span(lines[0]).last(width), columns, text::same_words);
  if (lines.size() != rows + (has_header ? 1 : 0) ||
      std::ranges::any_of(lines, [&](const Line& line) { return line.size() < width; })) {
    throw Error("invalid_edit", concat({"Give ", std::to_string(rows),
                                        rows == 1 ? " row of " : " rows of ", std::to_string(width),
                                        " probabilities. A header, if there is one, must name ",
                                        text::listed(columns, "and"), "."}));
  }
  for (std::size_t row = 0; row < rows; ++row) {
    const Line& line = lines[lines.size() - rows + row];
    check_labels(std::span(line).first(line.size() - width), axes, row);
  }
  std::vector<double> block(rows * width);
  for (std::size_t column = 0; column < width; ++column) {
    std::size_t place = column;
    if (has_header) {
      const auto header = std::span(lines[0]).last(width);
      auto found = std::ranges::find(header, std::string_view(columns[column]));
      if (found == header.end())
        found = std::ranges::find_if(
            header, [&](auto name) { return text::same_words(name, columns[column]); });
      place = found - header.begin();
    }
    for (std::size_t row = 0; row < rows; ++row)
      block[row * width + column] =
          read_probability(std::span(lines[lines.size() - rows + row]).last(width)[place], row);
  }
  return block;
}

}  // namespace gynrisk::network_study
