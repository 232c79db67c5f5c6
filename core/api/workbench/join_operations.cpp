#include <algorithm>
#include <array>
#include <map>

#include "api/workbench/session.hpp"
#include "studies/validation/figures.hpp"
#include "text/strings.hpp"

// Joining two tables by id.
namespace gynrisk::workbench {
namespace {

using cohort::Table;
using text::concat;
using text::in_quotes;
using text::Json;

/// Ids match as text, apart from the spaces round them: 007 is not 7.
std::map<std::string_view, std::size_t> rows_by_id(const Table& table, std::size_t column) {
  std::map<std::string_view, std::size_t> rows;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const auto id = text::trimmed(table.cell(row, column).text);
    if (id.empty()) continue;
    const auto [earlier, is_new] = rows.emplace(id, row);
    if (is_new) continue;
    throw Error("repeated_id", concat({"The id ", in_quotes(id), " is in rows ",
                                       cohort::whole(table.line(earlier->second)), " and ",
                                       cohort::whole(table.line(row)), "."}));
  }
  return rows;
}

/// The input is a packed table whose first column is the id. The output, packed too, has a row for
/// each kept row of `table` whose `column` has one of those ids: its cells, and then the input's.
Json join(Call& call) {
  const auto clinical = call.session.table(call.request);
  const Table& table = *clinical;
  const text::JsonCursor recipe = call.request["recipe"];
  auto choices = cohort::read_choices(recipe);
  choices.id_column = call.request["column"].text();
  const std::size_t id_column = table.column(*choices.id_column);
  const cohort::Cohort cohort(clinical, choices, call.session.engine().library().catalogue);
  const cohort::Gate gate(cohort, cohort::Purpose::analysis);
  gate.require_answers();
  Table cases;
  cases.append(call.input);
  cases.finish(1, '\0');

  for (const auto& name : table.names()) cohort::pack_cell(call.output, {name});
  for (const auto& name : std::span(cases.names()).subspan(1)) {
    if (std::ranges::contains(table.names(), name)) {
      throw Error("repeated_column", concat({"Both tables have a column ", in_quotes(name),
                                             ". Rename the spreadsheet's."}));
    }
    cohort::pack_cell(call.output, {name});
  }
  call.output.back() = cohort::row_end;

  std::map<std::string_view, std::vector<std::size_t>> unmatched;
  for (std::size_t row = 0; row < cohort.rows(); ++row)
    unmatched[text::trimmed(cohort.cell(row, id_column).text)].push_back(row);
  const auto without_id = unmatched.extract("");
  Json matched;
  Json without_row;
  for (const auto& [id, own_row] : rows_by_id(cases, 0)) {
    const auto match = unmatched.extract(id);
    if (!match) {
      without_row.push(id);
      continue;
    }
    for (const auto row : match.mapped()) {
      matched.push(id);
      for (std::size_t column = 0; column < table.names().size(); ++column)
        cohort::pack_cell(call.output, cohort.cell(row, column));
      for (std::size_t column = 1; column < cases.names().size(); ++column)
        cohort::pack_cell(call.output, cases.cell(own_row, column));
      call.output.back() = cohort::row_end;
    }
  }
  return Json()
      .set("warnings", validation::json_of(gate.cautions()))
      .set("matched", matched.or_else("[]"))
      .set("cases_without_row", without_row.or_else("[]"))
      .set("rows_without_case",
           Json::list(unmatched, [](const auto& row) { return row.first; }).or_else("[]"))
      .set("rows_without_id", without_id ? without_id.mapped().size() : 0);
}

}  // namespace

std::span<const Operation> join_operations() {
  static constexpr std::array operations{Operation{"table.join", join}};
  return operations;
}

}  // namespace gynrisk::workbench
