#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// A file's cells as they lie, before anything is known of its header.
namespace gynrisk::cohort {

// Rows pass between JavaScript and C++ packed in one text, with these control characters between
// the cells.
inline constexpr char cell_end = '\x1f';
inline constexpr char row_end = '\x1e';
/// Starts a cell that a spreadsheet held as a number, so that 1.250 has one reading only. The text
/// is of the kind that the cell showed: `0.5`, `50%`, `6.5 cm`, `2027-01-31`, `14:30:00` or
/// `2027-01-31T14:30:00`.
inline constexpr char typed_number = '\x1d';

constexpr bool ends_cell(char c) { return (c | 1) == cell_end; }
constexpr bool is_mark(char c) { return c >= typed_number && c <= cell_end; }
static_assert(ends_cell(row_end) && !ends_cell(typed_number));

/// So many bytes may be read from the start of any cell of a sheet, however short it is.
inline constexpr std::size_t readable_bytes = 8;

struct Cell {
  std::string_view text;
  bool typed = false;

  [[nodiscard]] bool is_blank() const;
  /// Typed, or text that is a number and nothing more.
  [[nodiscard]] bool is_number() const;
};

/// Adds the cell to a packed row. The row's last `cell_end` is then to be made a `row_end`.
void pack_cell(std::string& packed, Cell cell);

/// The same for a number, by the fewest digits that read back as it. NaN is an empty cell.
void pack_number(std::string& packed, double number);

/// A view of one row of a sheet. Beyond its last cell, every cell is empty.
struct SheetRow {
  const char* text;
  /// Where each cell starts in `text`, and where one more would.
  const std::uint32_t* starts;
  std::uint32_t cells;
  /// Its number in a spreadsheet program.
  std::uint32_t line;

  Cell operator[](std::size_t column) const {
    if (column >= cells) return {};
    const char* const first = text + starts[column];
    const std::size_t mark = *first == typed_number ? 1 : 0;
    return {{first + mark, starts[column + 1] - starts[column] - 1 - mark}, mark == 1};
  }
  [[nodiscard]] std::size_t filled() const;
  [[nodiscard]] std::size_t numbers() const;
};

/// A rectangle with its edges. Lines count from 1, and columns from 0.
struct CellRange {
  std::uint32_t first_line;
  std::uint32_t last_line;
  std::uint32_t first_column;
  std::uint32_t last_column;
};

/// What a workbook says of a sheet besides its values.
struct SheetMarks {
  std::vector<CellRange> merged;
  std::vector<CellRange> hidden_rows;
  std::vector<CellRange> hidden_columns;
  /// Rows that the workbook calls totals, or whose formulas sum up their own columns.
  std::vector<CellRange> totals;
  /// Formulas that were saved without a result.
  std::vector<CellRange> uncalculated;
};

/// Throws Error `table_too_large` beyond a million rows or 50 million cells.
void require_within_limits(double rows, double cells);

class Sheet {
 public:
  Sheet() = default;
  Sheet(const Sheet&) = delete;
  Sheet& operator=(const Sheet&) = delete;

  /// Whole rows, with the share of the file that has been read, if it is known. Once the file looks
  /// likely to pass a limit, its rows are let go and only counted. Throws Error `table_too_large`.
  void append(std::string_view packed, double share_read = 0);
  /// Whether rows were dropped and only counted. If so, a file that was within the limits after all
  /// must be read again, without `share_read`.
  [[nodiscard]] bool only_counted() const { return only_counted_; }

  /// A row of these cells, which the sheet holds from now on.
  SheetRow stored(std::span<const Cell> cells, std::uint32_t line);
  /// The row at this line; one without cells if it is empty or has been left out.
  [[nodiscard]] SheetRow at_line(std::uint32_t line) const;

  /// The rows that hold anything, in order.
  std::vector<SheetRow> rows;
  SheetMarks marks;

 private:
  struct Chunk {
    std::string text;
    std::vector<std::uint32_t> starts;
  };

  [[nodiscard]] bool passes_limits(double share_read) const;
  void require_room() const;

  std::deque<Chunk> chunks_;
  std::uint32_t lines_ = 0;
  double filled_rows_ = 0;
  double cells_ = 0;
  double bytes_ = 0;
  bool only_counted_ = false;
};

/// A count or a position, in words for the user.
inline std::string whole(std::size_t count) { return std::to_string(count); }

/// A column's name as a spreadsheet program writes it: `C` for 2.
std::string column_letters(std::uint32_t column);

/// A cell's name as a spreadsheet program writes it: `C2`.
std::string cell_name(std::uint32_t line, std::uint32_t column);

}  // namespace gynrisk::cohort
