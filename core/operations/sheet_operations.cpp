#include <algorithm>
#include <array>

#include "operations/session.hpp"

// Taking in a file's rows, and letting them go.
namespace gynrisk::operations {
namespace {

using text::Json;

/// Asked before a workbook is unpacked.
Json admit(Call& call) {
  cohort::require_within_limits(call.request["rows"].number(), call.request["cells"].number());
  return {};
}

Json append(Call& call) {
  auto& table = call.session.tables[position(call.request["table"])];
  if (!table) table = std::make_shared<cohort::Table>();
  table->append(call.input);
  return {};
}

Json finish(Call& call) {
  append(call);
  auto& table = *call.session.tables[position(call.request["table"])];
  const auto header = call.request["header_row"];
  const auto separator = call.request["separator"].text_or("");
  table.finish(header ? std::optional(position(header)) : std::nullopt,
               separator.empty() ? '\0' : separator[0], separator.empty());
  Json preview;
  for (std::size_t row = 0; row < std::min<std::size_t>(table.rows(), 5); ++row) {
    Json cells;
    for (std::size_t column = 0; column < table.names().size(); ++column)
      cells.push(Json(table.cell(row, column).text).or_else("\"\""));
    preview.push(cells);
  }
  return Json()
      .set("rows", table.rows())
      .set("columns", table.names())
      .set("header_row", table.header_line())
      .set("notes", Json(table.notes()).or_else("[]"))
      .set("preview", preview);
}

Json close(Call& call) {
  call.session.forget_results();
  call.session.tables.erase(position(call.request["table"]));
  return {};
}

}  // namespace

std::span<const Operation> sheet_operations() {
  static constexpr auto all = std::to_array<Operation>({{"table.admit", admit},
                                                        {"table.append", append},
                                                        {"table.finish", finish},
                                                        {"table.close", close}});
  return all;
}

}  // namespace gynrisk::operations
