#include "studies/network/pasted.hpp"

#include <algorithm>
#include <functional>
#include <ranges>

#include "error.hpp"
#include "findings/reading.hpp"
#include "text/strings.hpp"
#include "threshold.hpp"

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

/// No probability has thousands, so a comma is a decimal mark.
double plain_number(std::string_view text) {
  const auto reading =
      findings::read_value({}, text, {.decimal_mark = text.contains(',') ? ',' : '.'});
  return reading.problem || reading.side != 0 ? expression::missing : reading.value;
}

double read_cell(std::string_view cell, std::size_t row) {
  if (findings::means_missing(cell)) return expression::missing;
  const double probability = read_probability(cell);
  if (!(probability >= 0))
    throw Error("invalid_edit", concat({"Row ", std::to_string(row + 1), ": ", in_quotes(cell),
                                        " is not a probability."}));
  return probability;
}

/// The parts that are not blank, between the places where `divides(position)` holds.
Names parts_of(std::string_view text, auto divides) {
  Names parts;
  for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
    if (at < text.size() && !divides(at)) continue;
    if (const auto part = text::trimmed(text.substr(start, at - start)); !part.empty())
      parts.emplace_back(part);
    start = at + 1;
  }
  return parts;
}

/// Whether the one comma of a text such as `5,10` parts two cut points.
bool comma_parts_two(std::string_view text) {
  const auto parts = read_names(text);
  if (parts.size() < 2) return true;
  const auto is_whole = [](std::string_view digits) {
    text::consume(digits, "-");
    return std::ranges::all_of(digits, text::is_digit);
  };
  const std::string& first = parts[0];
  const std::string_view rest = parts[1];
  const std::string_view second = rest.substr(0, rest.find_first_not_of("0123456789"));
  if (!is_whole(first) || second.empty()) return true;
  if (plain_number(first) == 0 || second.starts_with('0') ||
      plain_number(second) <= plain_number(first))
    return false;
  // Nobody ends a decimal with a zero, but 1,500 may be fifteen hundred.
  if (second.ends_with('0') && (first.size() > 1 || second.size() != 3)) return true;
  throw Error("invalid_edit",
              concat({in_quotes(text), " could be one cut point or two. Write two as ", first, "; ",
                      second, ", and one without a comma."}));
}

Names cut_point_texts(std::string_view text) {
  const auto at_semicolon = [&](std::size_t at) { return text[at] == ';'; };
  const auto at_spaced_comma = [&](std::size_t at) { return text.substr(at).starts_with(", "); };
  if (text.contains(';')) return parts_of(text, at_semicolon);
  if (text.contains(", ")) return parts_of(text, at_spaced_comma);
  const bool is_one =
      std::ranges::count(text, ',') == 1 && !text.contains('.') && !comma_parts_two(text);
  return is_one ? Names{std::string(text)} : read_names(text);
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

double read_probability(std::string_view text) {
  text = text::trimmed(text);
  // Rounded so that 7.7% is the same number as 0.077.
  if (text.ends_with('%'))
    return round_for_threshold(plain_number(text.substr(0, text.size() - 1)) / 100);
  const auto slash = text.find('/');
  if (slash == std::string_view::npos) return plain_number(text);
  const double whole = plain_number(text.substr(slash + 1));
  return whole > 0 ? plain_number(text.substr(0, slash)) / whole : expression::missing;
}

Names read_names(std::string_view text) {
  const bool has_semicolon = text.contains(';');
  int depth = 0;
  return parts_of(text, [&](std::size_t at) {
    if (has_semicolon) return text[at] == ';';
    if (text[at] == '(' || text[at] == '[') ++depth;
    if (text[at] == ')' || text[at] == ']') depth = std::max(depth - 1, 0);
    return text[at] == ',' && depth == 0;
  });
}

std::vector<double> read_cut_points(findings::Finding finding, const text::JsonCursor& given) {
  finding.kind = findings::Kind::number;
  std::vector<double> cuts;
  if (given.is_text()) {
    for (const auto& cut : cut_point_texts(given.text()))
      cuts.push_back(read_measurement(finding, cut));
  } else {
    for (const auto& cut : given.items())
      cuts.push_back(cut.is_number() ? cut.number() : read_measurement(finding, cut.text()));
  }
  if (cuts.empty() || std::ranges::adjacent_find(cuts, std::greater_equal{}) != cuts.end())
    throw Error("invalid_edit", "Give one or more cut points, each above the one before.");
  return cuts;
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
          read_cell(std::span(lines[lines.size() - rows + row]).last(width)[place], row);
  }
  return block;
}

}  // namespace gynrisk::network_study
