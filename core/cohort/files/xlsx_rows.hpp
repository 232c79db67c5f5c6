#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

// Packed rows as the XML of an xlsx sheet.
namespace gynrisk::cohort {

/// The number formats of the cell styles from 1 on, as XML has them. Style 0 is a plain number's.
inline constexpr std::array xlsx_formats{
    "0.0#%",           "General&quot; mm&quot;",    "General&quot; cm&quot;",
    R"(yyyy\-mm\-dd)", R"(yyyy\-mm\-dd\ hh:mm:ss)", "[hh]:mm:ss"};

/// What XML cannot hold is written as `_x0007_`, and so is the start of text that looks like that.
std::string xlsx_escaped(std::string_view text);

/// Adds the rows that follow `last_line` in a sheet of `all_rows`, and returns the last one's line.
/// Throws Error `table_too_large` for more than a workbook holds.
std::uint32_t add_xlsx_rows(std::string_view packed, std::uint32_t last_line, std::size_t all_rows,
                            std::string& xml);

}  // namespace gynrisk::cohort
