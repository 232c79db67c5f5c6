#include <array>

#include "api/workbench/session.hpp"
#include "cohort/files/xlsx_cells.hpp"
#include "cohort/files/xlsx_rows.hpp"

// The XML of an xlsx workbook, in and out. JavaScript does the zip archive around it.
namespace gynrisk::workbench {
namespace {

using text::Json;

cohort::XmlPiece piece_of(const Call& call) {
  return {call.input, call.request["is_first"].flag(), call.request["is_last"].flag()};
}

/// Outputs the cells, then their texts.
Json read_cells(Call& call) {
  const auto read =
      cohort::read_xlsx_cells(piece_of(call), std::int32_t(call.request["last_line"].number()));
  append_bytes<cohort::XlsxCell>(call.output, read.cells);
  call.output += read.texts;
  return Json()
      .set("cells", read.cells.size())
      .set("hidden_lines", Json(read.hidden_lines).or_else("[]"))
      .set("hidden_columns", Json(read.hidden_columns).or_else("[]"))
      .set("merged", Json(read.merged).or_else("[]"))
      .set("last_line", read.last_line);
}

Json read_texts(Call& call) {
  call.output = cohort::read_xlsx_texts(piece_of(call));
  return {};
}

/// What the workbook's other files say of the sheet: its name and its number formats, as XML.
Json describe_sheet(Call& call) {
  return Json()
      .set("name", Json(cohort::xlsx_escaped(call.input)).or_else("\"\""))
      .set("formats", Json::list(cohort::xlsx_formats, [](const char* code) { return code; }));
}

/// The input is packed rows. Outputs their XML, and replies with the last one's line.
Json write_rows(Call& call) {
  return cohort::add_xlsx_rows(call.input, std::uint32_t(position(call.request["last_line"])),
                               position(call.request["rows"]), call.output);
}

}  // namespace

std::span<const Operation> xlsx_operations() {
  static constexpr auto all = std::to_array<Operation>({{"xlsx.read_cells", read_cells},
                                                        {"xlsx.read_texts", read_texts},
                                                        {"xlsx.describe_sheet", describe_sheet},
                                                        {"xlsx.write_rows", write_rows}});
  return all;
}

}  // namespace gynrisk::workbench
