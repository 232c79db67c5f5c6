#include <algorithm>
#include <array>
#include <iterator>

#include "api/workbench/session.hpp"
#include "cohort/scored_rows.hpp"

// Operations that load a file's rows into a table, and close the table.
namespace gynrisk::workbench {
namespace {

using text::Json;

cohort::Table& table_being_read(Call& call) {
  auto& table = call.session.tables[position(call.request["table"])];
  if (!table) table = std::make_shared<cohort::Table>();
  return *table;
}

Json append_rows(Call& call, std::string_view packed) {
  auto& sheet = table_being_read(call).sheet();
  sheet.append(packed, call.request["share_read"].number_or(0));
  return Json().set("only_counted", sheet.only_counted());
}

/// The input is packed rows.
Json append(Call& call) { return append_rows(call, call.input); }

/// The input is the next piece of delimited text, in UTF-8.
Json append_text(Call& call) {
  const auto table = position(call.request["table"]);
  const auto given = call.request["separator"];
  auto& readers = call.session.text_readers;
  auto& reader =
      readers
          .try_emplace(table, given ? std::optional<std::string_view>(given.text()) : std::nullopt)
          .first->second;
  const bool is_last = call.request["is_last"].flag();
  Json reply = append_rows(call, reader.read(call.input, is_last));
  reply.set("separator", std::string(1, reader.separator()));
  if (is_last) readers.erase(table);
  return reply;
}

/// The input is ranges, of four 32-bit numbers each.
Json mark(Call& call) {
  auto& marks = table_being_read(call).sheet().marks;
  const std::array lists{&marks.merged, &marks.hidden_rows, &marks.hidden_columns, &marks.totals,
                         &marks.uncalculated};
  *lists[call.request["as"].one_of(
      {"merged", "hidden_rows", "hidden_columns", "totals", "uncalculated"})] =
      take_bytes<cohort::CellRange>(call.input, call.input.size() / sizeof(cohort::CellRange));
  return {};
}

cohort::LayoutChoices layout_choices(const Call& call) {
  const auto answer = [&](const char* option, const char* no, const char* yes) {
    const auto given = call.request[option];
    return given ? std::optional(given.one_of({no, yes}) == 1) : std::nullopt;
  };
  cohort::LayoutChoices choices{answer("hidden_rows", "exclude", "include"),
                                answer("row_names", "no", "yes")};
  choices.earlier_notes = call.request["notes"].texts();
  const auto& catalogue = *call.session.engine().library().catalogue;
  for (std::size_t at = 0; at < catalogue.size(); ++at) {
    const auto& finding = catalogue[at];
    choices.words.findings.push_back(finding.id);
    choices.words.findings.push_back(finding.label);
    if (finding.units.size() < 2) continue;
    for (const auto& unit : finding.units)
      std::ranges::copy(unit.spellings, std::back_inserter(choices.words.units));
  }
  return choices;
}

Json question_json(const cohort::LayoutQuestion& question) {
  return Json()
      .set("option", question.option)
      .set("message", question.message)
      .set("choices", Json::list(question.answers, [](const auto& answer) {
             return Json().set("value", answer.value).set("preview", answer.preview);
           }));
}

Json finish(Call& call) {
  auto& table = table_being_read(call);
  table.append(call.input);
  const auto header = call.request["header_row"];
  const auto separator = call.request["separator"].text_or("");
  const auto question = table.finish(header ? std::optional(position(header)) : std::nullopt,
                                     separator.empty() ? '\0' : separator[0], layout_choices(call));
  if (question) return Json().set("question", question_json(*question));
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

/// Whether the cohort's text is all ASCII, which the CSV writer must know before its first row.
Json is_ascii(Call& call) { return cohort::is_ascii(*call.session.cohort(call.request)); }

Json close_table(Call& call) {
  call.session.forget_results();
  call.session.tables.erase(position(call.request["table"]));
  call.session.text_readers.erase(position(call.request["table"]));
  return {};
}

}  // namespace

std::span<const Operation> sheet_operations() {
  static constexpr auto all = std::to_array<Operation>({{"table.append", append},
                                                        {"table.append_text", append_text},
                                                        {"table.mark", mark},
                                                        {"table.finish", finish},
                                                        {"table.is_ascii", is_ascii},
                                                        {"table.close", close_table}});
  return all;
}

}  // namespace gynrisk::workbench
