#include "studies/definition/number_columns.hpp"

#include <algorithm>
#include <ranges>

#include "findings/reading.hpp"
#include "scoring/model_writer.hpp"
#include "studies/definition/printed.hpp"
#include "text/strings.hpp"

namespace gynrisk::definition {
namespace {

constexpr std::size_t most_rows = 600;
constexpr std::size_t most_columns = 60;

bool is_figure(const std::string& cell) {
  const auto printed = read_printed(cell);
  return printed && !printed->percent;
}

bool has_letter(const std::string& cell) {
  return std::ranges::any_of(cell, text::is_letter) || cell.contains("β");
}

/// Whether a line under a header is more of it, and not a term whose number is mistyped.
bool continues_header(const std::vector<std::string>& line) {
  return tidied(line[0]).empty() || kind_of_header(line[0]) == ColumnKind::term ||
         std::ranges::any_of(line | std::views::drop(1), [](const std::string& cell) {
           return kind_of_header(cell) != ColumnKind::unknown && !findings::means_missing(cell);
         });
}

/// Joins the lines of a header. A cell above the last line stands over the blanks to its right.
void name_columns(std::span<const std::vector<std::string>> lines,
                  std::vector<TableColumn>& columns) {
  for (const auto& line : lines) {
    std::string spanning;
    const bool is_last = &line == &lines.back();
    for (std::size_t at = 0; at < columns.size(); ++at) {
      auto cell = tidied(line[at]);
      if (!cell.empty() || is_last || at == 1) spanning = std::move(cell);
      columns[at].header = text::trimmed(text::concat({columns[at].header, " ", spanning}));
    }
  }
  for (auto& column : columns) column.kind = kind_of_header(column.header);
}

}  // namespace

ColumnKind kind_of_header(std::string_view header) {
  std::string spelt(header);
  for (const std::string_view beta : {"β", "ß"}) {
    if (const auto at = spelt.find(beta); at != std::string::npos)
      spelt.replace(at, beta.size(), " b ");
  }
  const auto slug = scoring::slug_of(spelt, ' ');
  if (slug.contains("log odds") || slug.contains("log or") || slug.contains("ln or"))
    return ColumnKind::coefficient;
  for (const auto part : slug | std::views::split(' ')) {
    const std::string_view word(part);
    if (says(word,
             {"se",           "sem",         "std",   "standard",   "p",          "pr",
              "sig",          "wald",        "z",     "t",          "df",         "n",
              "ci",           "confidence",  "lower", "upper",      "hr",         "hazard",
              "rr",           "relative",    "crude", "unadjusted", "univariate", "univariable",
              "standardised", "standardized"}))
      return ColumnKind::other;
    if (word.starts_with("coef") || says(word, {"b", "beta", "estimate"}))
      return ColumnKind::coefficient;
    if (says(word, {"or", "aor", "odds", "oddsratio", "exp"})) return ColumnKind::odds_ratio;
    if (says(word, {"points", "point", "score", "weight"})) return ColumnKind::points;
  }
  if (says(slug, {"term", "terms", "variable", "variables", "predictor", "predictors"}))
    return ColumnKind::term;
  return says(slug, {"level", "levels", "category", "categories", "group"}) ? ColumnKind::level
                                                                            : ColumnKind::unknown;
}

PaperTable::PaperTable(Grid grid) {
  std::size_t width = 0;
  for (const auto& row : grid) width = std::max(width, row.size());
  if (grid.size() > most_rows || width > most_columns)
    refuse({"A model’s table has at most 600 rows and 60 columns. Is this a table of patients?"});
  for (auto& row : grid) row.resize(width);
  // Markdown's rule under the header.
  std::erase_if(grid, [](const auto& row) { return row.size() > 1 && row[1].contains("---"); });

  const auto first = std::ranges::find_if(grid, [](const auto& row) {
    return std::ranges::any_of(row, is_figure) ||
           std::ranges::any_of(row | std::views::drop(1), marks_reference);
  });
  if (first == grid.end() || width < 2)
    refuse(
        {"No numbers were found. Each line needs a term, and then its coefficient, odds ratio "
         "or points."});
  Grid header;
  for (auto row = grid.begin(); row != grid.end(); ++row) {
    const bool is_header = row < first &&
                           std::ranges::any_of(*row | std::views::drop(1), has_letter) &&
                           (header.empty() || continues_header(*row));
    if (is_header) body.clear();
    (is_header ? header : body).push_back(*row);
  }
  columns.resize(width);
  name_columns(header, columns);

  const auto has = [&](std::size_t at, auto holds) {
    return std::ranges::any_of(body, [&](const auto& row) { return holds(row[at]); });
  };
  const auto is_name = [](const std::string& cell) {
    return !tidied(cell).empty() && !read_printed(cell) && !marks_reference(cell) &&
           tidied(cell) != "-";
  };
  const auto named = std::ranges::find(columns, ColumnKind::term, &TableColumn::kind);
  if (named != columns.end()) terms = std::size_t(named - columns.begin());
  while (named == columns.end() && terms + 1 < width && !has(terms, is_name)) ++terms;
  if (const auto next = terms + 1; next + 1 < width) {
    const bool is_wordy =
        columns[next].kind == ColumnKind::unknown && has(next, is_name) && !has(next, is_figure);
    if (is_wordy || columns[next].kind == ColumnKind::level) levels = next;
  }
  for (std::size_t at = 0; at < width; ++at) {
    const auto row =
        std::ranges::find_if(body, [&](const auto& one) { return is_figure(one[at]); });
    if (row != body.end() && at != terms && at != levels) columns[at].sample = tidied((*row)[at]);
  }
}

std::vector<std::size_t> PaperTable::of_kind(ColumnKind kind) const {
  std::vector<std::size_t> found;
  for (std::size_t at = 0; at < columns.size(); ++at) {
    if (columns[at].kind == kind && !columns[at].sample.empty()) found.push_back(at);
  }
  return found;
}

std::vector<std::size_t> PaperTable::likeliest() const {
  // Coefficients come first, since odds ratios are rounded more.
  auto found = of_kind(ColumnKind::coefficient);
  if (found.empty()) found = of_kind(ColumnKind::odds_ratio);
  for (const auto at : of_kind(ColumnKind::points)) found.push_back(at);
  if (found.empty()) found = of_kind(ColumnKind::unknown);
  if (found.size() > 1) found.clear();
  return found;
}

}  // namespace gynrisk::definition
