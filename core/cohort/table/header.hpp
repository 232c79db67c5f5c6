#pragma once

#include <string>
#include <vector>

#include "cohort/table/sheet.hpp"

// Finding a sheet's header, and making one name for each column out of its rows.
namespace gynrisk::cohort {

/// Words that mean something in a header.
struct HeaderWords {
  /// The ids and labels of findings.
  std::vector<std::string> findings;
  /// Every spelling of the units that are converted.
  std::vector<std::string> units;

  [[nodiscard]] bool is_finding(std::string_view word) const;
  [[nodiscard]] bool is_unit(std::string_view word) const;
};

/// Positions in a sheet's rows.
struct HeaderRows {
  std::size_t first;
  std::size_t last;
};

/// With every run of spaces and line breaks as one space, and full-width brackets as plain ones.
std::string on_one_line(std::string_view text);

/// The first row that is over half as full as the fullest, unless fuller words follow it.
std::size_t find_header(const Sheet& sheet);

/// That row with those that merged cells tie to it. With `guess`, a row of units or of subheadings
/// beneath it too.
HeaderRows header_rows(const Sheet& sheet, std::size_t row, bool guess);

/// A column's own headings are joined as `CA125 (U/mL)`. One that is merged over several columns
/// lends them its unit, and its name where theirs would not do alone: `Left diameter`.
std::vector<std::string> read_headers(const Sheet& sheet, HeaderRows rows, std::size_t columns,
                                      const HeaderWords& words);

}  // namespace gynrisk::cohort
