#include "studies/definition/pasted_text.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "cohort/files/delimited.hpp"
#include "cohort/table/sheet.hpp"
#include "error.hpp"
#include "studies/definition/number_columns.hpp"
#include "studies/definition/printed.hpp"
#include "text/strings.hpp"

namespace gynrisk::definition {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t longest_paste = 200'000;

Grid split_at(std::string_view pasted, std::string_view separator) {
  const auto packed = cohort::DelimitedReader(separator).read(pasted, true);
  Grid grid;
  for (const auto row : packed | std::views::split(cohort::row_end)) {
    Words cells;
    for (const auto cell : row | std::views::split(cohort::cell_end))
      cells.emplace_back(std::string_view(cell));
    const auto is_filled = [](const std::string& cell) { return !tidied(cell).empty(); };
    if (std::ranges::any_of(cells, is_filled)) grid.push_back(std::move(cells));
  }
  return grid;
}

/// Whether the separator parts a name from a number, and is not the comma in `Age 0,035`.
bool is_parted(const Words& row, std::string_view separator) {
  if (row.size() < 2) return false;
  const auto last_word = row[0].substr(row[0].rfind(' ') + 1);
  const bool splits_number = separator == "," && row[0].contains(' ') && read_printed(last_word) &&
                             !row[1].empty() && text::is_digit(row[1][0]) && !row[1].contains('.');
  return !splits_number && std::ranges::any_of(row | std::views::drop(1), [](const auto& cell) {
    return read_printed(cell) || marks_reference(cell);
  });
}

/// A line's words. What is in brackets, and both ends of a range, stay with the word before.
Words words_of(const std::string& line) {
  Words words;
  int depth = 0;
  bool joins = false;
  for (const auto part : line | std::views::split(' ')) {
    const std::string_view word(part);
    if (word.empty()) continue;
    const bool after_number = !words.empty() && read_printed(words.back());
    const bool is_link =
        word == "±" || (after_number && word == "to") || (after_number && word == "×");
    if (!words.empty() && (depth > 0 || joins || is_link || word[0] == '(' || word[0] == '['))
      words.back() += text::concat({" ", word});
    else
      words.emplace_back(word);
    joins = is_link || word == "-" || word.find_first_not_of("<>=") == std::string_view::npos;
    for (const char c : word) depth += int(c == '(' || c == '[') - int(c == ')' || c == ']');
  }
  return words;
}

/// Where the figures that end a line start. A cut point before them belongs to the name.
std::size_t start_of_figures(const Words& words) {
  const auto reference = std::ranges::find_if(words | std::views::drop(1), marks_reference);
  if (reference != words.end()) {
    const auto& before = reference[-1];
    const bool is_its_figure =
        reference - words.begin() > 1 && says(before, {"1 0", "1 00", "1 000"});
    return std::size_t(reference - words.begin()) - std::size_t(is_its_figure);
  }
  const auto is_figure = [](const std::string& word) {
    return read_printed(word) || says(word, {"ns", "na"}) ||
           std::ranges::none_of(word, text::is_letter) ||
           (word.contains(" to ") && !text::is_letter(word[0]));
  };
  std::size_t start = words.size();
  while (start > 1 && is_figure(words[start - 1])) --start;
  while (start < words.size() && !read_printed(words[start])) ++start;
  return start;
}

/// A header's words as one cell for each column of figures; empty if that cannot be told.
Words header_cells(const Words& words, std::size_t figures) {
  Words cells;
  for (const auto& word : words) {
    const auto kind = kind_of_header(word);
    const bool continues =
        says(word, {"ratio", "error"}) ||
        (!cells.empty() && kind != ColumnKind::other && kind == kind_of_header(cells.back()));
    if (kind == ColumnKind::unknown || kind == ColumnKind::term || continues) continue;
    cells.push_back(word);
  }
  if (cells.empty() && words.size() == figures + 1) cells.assign(words.begin() + 1, words.end());
  if (cells.size() != figures) return {};
  cells.emplace(cells.begin());
  return cells;
}

Grid split_at_spaces(std::string_view pasted) {
  Grid lines;
  std::vector<bool> indented;
  std::map<std::size_t, std::size_t> lines_by_figures;
  for (const auto line : pasted | std::views::split('\n')) {
    auto words = words_of(tidied(std::string_view(line)));
    if (words.empty()) continue;
    const auto figures = words.size() - start_of_figures(words);
    if (figures > 0 && !marks_reference(words.back())) ++lines_by_figures[figures];
    indented.push_back(text::leading_space(std::string_view(line)) > 0);
    lines.push_back(std::move(words));
  }
  if (lines_by_figures.empty()) return {};
  // A name may end in a number, so a line has no more figures than most do, unless the first
  // comes with its interval.
  const auto usual =
      std::ranges::max_element(lines_by_figures, {}, [](auto& one) { return one.second; })->first;
  Grid grid;
  bool in_body = false;
  for (const auto& words : lines) {
    auto start = start_of_figures(words);
    while (words.size() - start > usual && !words[start].contains(' ')) ++start;
    in_body = in_body || start < words.size();
    Words row = in_body ? Words() : header_cells(words, usual);
    if (row.empty()) {
      row.emplace_back(indented[grid.size()] ? " " : "");
      for (std::size_t at = 0; at < start; ++at) row[0] += words[at] + " ";
      row.insert(row.end(), words.begin() + std::ptrdiff_t(start), words.end());
    }
    grid.push_back(std::move(row));
  }
  return grid;
}

}  // namespace

Grid cells_of(std::string_view pasted) {
  if (pasted.size() > longest_paste)
    refuse({"That is over 200,000 characters, which is too long for a model’s table."});
  if (pasted.contains('\t')) return split_at(pasted, "\t");
  Grid partly;
  for (const std::string_view separator : {"|", ";", ","}) {
    try {
      auto grid = split_at(pasted, separator);
      const auto parted =
          std::ranges::count_if(grid, [&](auto& row) { return is_parted(row, separator); });
      if (2 * std::size_t(parted) >= grid.size()) return grid;
      if (parted > 0) partly = std::move(grid);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
      // Its quotation marks do not fit this separator.
    }
  }
  auto by_spaces = split_at_spaces(pasted);
  return by_spaces.empty() ? partly : by_spaces;
}

}  // namespace gynrisk::definition
