#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cohort/table/layout.hpp"
#include "cohort/table/sheet.hpp"

namespace gynrisk::cohort {

/// A column as its distinct cells, trimmed, so that each is read once.
struct Levels {
  std::vector<Cell> cells;
  /// For each row, a position in `cells`.
  std::vector<std::uint32_t> codes;
  std::vector<std::uint32_t> counts;
};

/// A sheet of text under its header. `append` its rows, then `finish`.
class Table {
 public:
  /// Whole rows. Throws Error `table_too_large`.
  void append(std::string_view packed) { sheet_.append(packed); }
  /// For a reader that has more to say than the rows, until `finish`.
  Sheet& sheet() { return sheet_; }
  /// See `lay_out`. If a question is returned, the table cannot be used.
  std::optional<LayoutQuestion> finish(std::optional<std::size_t> header_line, char separator,
                                       const LayoutChoices& choices = {});

  [[nodiscard]] std::size_t rows() const { return sheet_.rows.size(); }
  /// Each is distinct: a repeated or empty header gains its column's number.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] const std::vector<std::string>& headers() const { return layout_.headers; }
  /// Throws Error `unknown_column`, or `ambiguous_column` for a repeated header.
  [[nodiscard]] std::size_t column(std::string_view name) const;
  /// A cell as it was saved, without trimming.
  [[nodiscard]] Cell cell(std::size_t row, std::size_t column) const {
    return sheet_.rows[row][column];
  }
  [[nodiscard]] Levels levels(std::size_t column, std::span<const std::uint32_t> rows) const;
  /// The row's number in a spreadsheet program.
  [[nodiscard]] std::size_t line(std::size_t row) const { return sheet_.rows[row].line; }
  [[nodiscard]] std::size_t header_line() const { return layout_.header_line; }
  [[nodiscard]] char separator() const { return separator_; }
  /// What was done to the file's layout, in words.
  [[nodiscard]] const std::vector<std::string>& notes() const { return layout_.notes; }

 private:
  /// A whole column's levels. Those of few values have their codes at a byte a row.
  struct Coded {
    Levels levels;
    std::vector<std::uint8_t> short_codes;
  };

  [[nodiscard]] const Coded& coded(std::size_t column) const;
  void name_columns();

  Sheet sheet_;
  Layout layout_;
  std::vector<std::string> names_;
  /// A cache by column, since each choice that the user makes has the columns read again.
  mutable std::map<std::size_t, Coded> coded_;
  /// The total rows of the cached columns that have many distinct values.
  mutable std::size_t long_codes_ = 0;
  char separator_ = 0;
};

}  // namespace gynrisk::cohort
