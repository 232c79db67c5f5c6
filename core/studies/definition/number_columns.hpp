#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "studies/definition/pasted_text.hpp"

// Which columns of a paper's table hold the terms, and which the model's numbers.
namespace gynrisk::definition {

/// The first three are those of `Scale`. `other` is a standard error, a P value and the like.
enum class ColumnKind : std::uint8_t {
  coefficient,
  odds_ratio,
  points,
  other,
  term,
  level,
  unknown
};

/// By the first word that says: `β (SE)` holds coefficients, and `95% CI for OR` does not.
ColumnKind kind_of_header(std::string_view header);

struct TableColumn {
  std::string header;
  ColumnKind kind = ColumnKind::unknown;
  /// Its first number; empty if it has none.
  std::string sample;
};

struct PaperTable {
  /// Every row has a cell for each column.
  Grid body;
  std::vector<TableColumn> columns;
  std::size_t terms = 0;
  /// Where categories have a column of their own.
  std::optional<std::size_t> levels;

  /// Finds the header, if there is one. Throws Error if there are no numbers, or too many.
  explicit PaperTable(Grid grid);

  [[nodiscard]] std::vector<std::size_t> of_kind(ColumnKind kind) const;
  /// The column that plainly holds the model; none if only the user can say.
  [[nodiscard]] std::vector<std::size_t> likeliest() const;
};

}  // namespace gynrisk::definition
