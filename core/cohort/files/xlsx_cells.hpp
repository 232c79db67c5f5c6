#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cohort/table/sheet.hpp"

// The two XML files of an xlsx workbook that grow with its table: a sheet, and the texts that
// sheets share. Each is read in pieces, cut before the start tag of a row or of a text. The
// functions throw Error `invalid_xml`.
namespace gynrisk::cohort {

struct XmlPiece {
  std::string_view xml;
  bool is_first;
  bool is_last;
};

/// A cell that has a value or a formula. wasm/src/workbench/tables/xlsx-sheet.ts reads these bytes.
struct XlsxCell {
  /// From 0: a number, shared text, inline text, a formula's text, an error, a flag or a date.
  std::int32_t type;
  std::int32_t line;
  std::int32_t column;
  std::int32_t style;
  std::int32_t has_formula;
};

struct XlsxCells {
  std::vector<XlsxCell> cells;
  /// Each cell's value as it is written, then its formula if it has one. Each ends in `cell_end`.
  std::string texts;
  std::vector<std::int32_t> hidden_lines;
  /// The first and last of each range, counting from 1.
  std::vector<std::vector<std::int32_t>> hidden_columns;
  /// References such as `C2:D3`.
  std::vector<std::string> merged;
  std::int32_t last_line = 0;
};

/// `last_line` is that of the piece before, since a row need not give its own number.
XlsxCells read_xlsx_cells(XmlPiece piece, std::int32_t last_line);

/// The texts, each ending in `cell_end`.
std::string read_xlsx_texts(XmlPiece piece);

}  // namespace gynrisk::cohort
