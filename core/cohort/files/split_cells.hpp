#pragma once

#include <optional>
#include <string>
#include <string_view>

// Text with a separator between its cells, as packed rows; see cohort/table/sheet.hpp.
namespace gynrisk::cohort {

/// What `split_cells` made of a text.
struct Split {
  /// The bytes that it took. The rest is a quoted cell whose end is still to come.
  std::size_t taken = 0;
  /// Where in the packed text the first cell starts whose quotation mark is not properly closed.
  std::optional<std::size_t> fault;
};

/// Adds the text's cells to `packed`, whose last cell or row may be unfinished. Lines end in a line
/// feed alone, and so does the last piece. Quoting is that of RFC 4180, with spaces allowed around
/// the quotes. If the separator is a space, a run of them is one, and none pads a line.
Split split_cells(std::string_view text, char separator, bool is_last, std::string& packed);

}  // namespace gynrisk::cohort
