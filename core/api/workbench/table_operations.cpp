#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "api/workbench/offers.hpp"
#include "api/workbench/session.hpp"
#include "cohort/caveats.hpp"
#include "cohort/columns/matching.hpp"
#include "cohort/scored_rows.hpp"
#include "scoring/wording.hpp"
#include "studies/validation/analyses.hpp"
#include "studies/validation/figures.hpp"

// Matching a table's columns and scoring its rows.
namespace gynrisk::workbench {
namespace {

using cohort::Scored;
using text::Json;
using validation::json_of;

/// Limits on the distinct values listed for a column: enough to choose a subset or a coding, and
/// for an outcome column enough for every diagnosis of a large hospital unit.
constexpr std::size_t most_listed_values = 100;
constexpr std::size_t most_listed_outcomes = 2000;

Json values(Call& call) {
  const auto table = call.session.table(call.request);
  std::vector<std::uint32_t> rows(table->rows());
  std::ranges::generate(rows, [next = 0U]() mutable { return next++; });
  const auto levels = table->levels(table->column(call.request["column"].text()), rows);
  Json list;
  if (call.request["as_written"].flag()) {
    for (std::size_t at = 0; at < std::min(levels.cells.size(), most_listed_values); ++at) {
      if (!levels.cells[at].text.empty())
        list.push(Json().set("value", levels.cells[at].text).set("rows", levels.counts[at]));
    }
    return Json().set("distinct", levels.cells.size()).set("values", list.or_else("[]"));
  }
  const auto groups = cohort::read_groups(levels);
  for (std::size_t at = 0; at < std::min(groups.names.size(), most_listed_values); ++at)
    list.push(Json().set("value", groups.names[at]).set("rows", groups.counts[at]));
  return Json().set("distinct", groups.names.size()).set("values", list.or_else("[]"));
}

Json outcome_values(Call& call) {
  constexpr std::array meanings{"no_event", "event", "unknown"};
  const auto cohort = call.session.cohort(call.request);
  const auto& groups = cohort->outcome_groups();
  Json list;
  for (std::size_t at = 0; at < std::min(groups.names.size(), most_listed_outcomes); ++at) {
    const auto meaning = cohort->outcome_meanings()[at];
    list.push(Json()
                  .set("value", groups.names[at])
                  .set("rows", groups.counts[at])
                  .set("meaning", meaning ? meanings[std::to_underlying(*meaning)] : ""));
  }
  return Json().set("distinct", groups.names.size()).set("values", list.or_else("[]"));
}

Json absent_headers(Call& call) {
  auto headers = call.request["headers"].texts();
  const auto models = all_models(call.session);
  for (const auto& name : call.request["headers_or_findings"].texts()) {
    const auto has_it = [&](const auto* model) { return model->catalogue->find(name).has_value(); };
    if (std::ranges::none_of(models, has_it) && !std::ranges::contains(headers, name))
      headers.push_back(name);
  }
  const auto absent = cohort::absent_headers(*call.session.table(call.request), headers);
  return Json::list(absent,
                    [](const auto& one) {
                      return Json()
                          .set("header", one.header)
                          .set("candidates", Json(one.candidates).or_else("[]"));
                    })
      .or_else("[]");
}

/// A gate that has read every model's findings, the recipe's markers and risks, and the request's
/// `columns`.
cohort::Gate inspecting_gate(Call& call, const cohort::Cohort& cohort,
                             std::span<const scoring::Model* const> models) {
  using Kind = cohort::PredictorChoice::Kind;
  cohort::Gate gate(cohort, cohort::Purpose::analysis);
  gate.read(models);
  for (const auto& choice : validation::read_predictors(call.request["recipe"])) {
    if (choice.kind == Kind::model) continue;
    const auto column = cohort.table().column(choice.name);
    gate.read(column, choice.kind == Kind::risk ? cohort.risks(column, choice.percent).remarks
                                                : cohort.numbers(column).remarks);
  }
  for (const auto& header : call.request["columns"].texts()) {
    const auto column = cohort.table().column(header);
    const auto numbers = cohort.numbers(column);
    gate.read(column, numbers.remarks.of_words() ? cohort.categories(column, numbers).remarks
                                                 : numbers.remarks);
  }
  return gate;
}

Json finding_json(const findings::Finding& finding) {
  return Json()
      .set("id", finding.id)
      .set("label", finding.label)
      .set("units",
           Json::list(finding.units, [](const auto& unit) { return Json(unit.spellings[0]); }))
      .set("options", Json::list(finding.options, [](const auto& option) {
             return Json().set("value", option.id).set("label", option.label);
           }));
}

Json inspect(Call& call) {
  const auto cohort = call.session.cohort(call.request);
  const auto models = all_models(call.session);
  Json findings;
  Json undecided;
  std::vector<std::string> listed;
  for (const auto* const model : models) {
    const auto& catalogue = *model->catalogue;
    const auto& doubts = cohort->recorded(model->catalogue).undecided;
    for (const auto finding : model->influences) {
      if (std::ranges::contains(listed, catalogue[finding].id)) continue;
      listed.push_back(catalogue[finding].id);
      findings.push(finding_json(catalogue[finding]));
      if (!doubts.contains(finding)) continue;
      undecided.set(catalogue[finding].id, Json::list(doubts.at(finding), [&](auto column) {
                      return Json(cohort->table().names()[column]);
                    }));
    }
  }
  const auto inputs = validation::inputs_of(*cohort, models);
  const auto& repeated = cohort->repeated();
  return validation::with_gate({}, *cohort, inspecting_gate(call, *cohort, models))
      .set("kept", cohort->rows())
      .set("outcomes", outcome_values(call))
      .set("repeated_in", repeated ? Json(cohort->table().names()[repeated->column]) : Json())
      .set("findings", findings)
      .set("sources", inputs.sources.or_else("[]"))
      .set("undecided", undecided.or_else("{}"))
      .set("models", offers(*cohort, models))
      .set("quality", json_of(std::span<const cohort::Flaw>(inputs.flaws)));
}

struct ScoredTable {
  std::vector<Scored> models;
  std::vector<cohort::Caution> cautions;
};

/// Scores each row as the calculator would: with the question's exclusions and caveats.
std::vector<Scored> score_each_patient(Call& call, const cohort::Cohort& cohort,
                                       std::vector<const scoring::Model*> models) {
  auto& engine = call.session.engine();
  std::vector<const assessment::Question*> questions;
  for (auto& model : models) {
    std::vector<std::string> matched;
    for (const auto& source : cohort.recorded(model->catalogue).sources)
      matched.push_back((*model->catalogue)[source.finding].id);
    model = &engine.under(questions.emplace_back(engine.question_for(*model, matched)), *model);
  }
  auto scored = cohort::score(cohort, models, call.progress);
  cohort::add_caveats(scored, cohort, questions);
  return scored;
}

std::shared_ptr<const ScoredTable> scored_table(Call& call) {
  return call.session.kept<ScoredTable>(recipe_key(call.request), [&] {
    const auto cohort = call.session.cohort(call.request);
    const auto chosen = chosen_models(call.session, call.request);
    if (chosen.models.empty()) refuse_for_want_of_models(chosen);
    cohort::Gate gate(*cohort, cohort::Purpose::scoring);
    gate.read(chosen.models).require_answers();
    auto cautions = gate.cautions();
    cautions.insert(cautions.end(), chosen.cautions.begin(), chosen.cautions.end());
    return ScoredTable{score_each_patient(call, *cohort, chosen.models), std::move(cautions)};
  });
}

std::shared_ptr<const std::vector<Scored>> scored_for(Call& call) {
  const auto all = scored_table(call);
  return {all, &all->models};
}

Json scored_json(const cohort::Cohort& cohort, const Scored& scored, bool with_values) {
  std::vector<cohort::Tally> tallies(scored.reasons.size());
  for (std::size_t row = 0; row < cohort.rows(); ++row)
    tallies[scored.why[row]].add(cohort.outcomes()[row]);
  Json left_out;
  for (std::size_t at = 1; at < tallies.size(); ++at)
    left_out.push(json_of(tallies[at]).set("reason", scored.reasons[at].text));
  const auto& model = *scored.model;
  Json json;
  json.set("name", model.id)
      .set("label", model.name)
      .set("n", tallies[0].rows())
      .set("left_out", left_out.or_else("[]"))
      .set("covers", scored.intervals.empty() ? "" : scoring::interval_scope);
  return with_values ? cohort::with_empty_lists(scored, std::move(json)) : json;
}

/// Scores the table. With `values`, the reply has an empty placeholder for each list of per-row
/// results, which `scored_list` supplies.
Json score(Call& call) {
  const auto cohort = call.session.cohort(call.request);
  const auto scored = scored_for(call);
  const bool with_values = call.request["values"].flag();
  std::vector<const scoring::Model*> models;
  for (const auto& one : *scored) models.push_back(one.model);
  const auto inputs = validation::inputs_of(*cohort, models);
  return Json()
      .set("warnings", json_of(scored_table(call)->cautions))
      .set("rows", cohort->table().rows())
      .set("kept", cohort->rows())
      .set("notes", Json(cohort->table().notes()).or_else("[]"))
      .set("sources", inputs.sources.or_else("[]"))
      .set("quality", json_of(std::span<const cohort::Flaw>(inputs.flaws)))
      .set("lines", with_values ? Json::verbatim("[]") : Json())
      .set("models", Json::list(*scored, [&](const Scored& one) {
             return scored_json(*cohort, one, with_values);
           }));
}

/// Outputs rows `first` to `last` of one list of per-row results, as JSON without its brackets.
Json scored_list(Call& call) {
  const auto cohort = call.session.cohort(call.request);
  const auto first = position(call.request["first"]);
  const auto rows =
      std::views::iota(first, std::min(position(call.request["last"]), cohort->rows()));
  const auto& name = call.request["list"].text();
  const auto list = name == "lines"
                        ? Json::list(rows, [&](auto row) { return cohort->line(row); })
                        : cohort::scored_list(scored_for(call)->at(position(call.request["model"])),
                                              name, call.request["outcome"].text_or(""), rows);
  call.output = list.text().substr(1, list.text().size() - 2);
  return {};
}

Json scored_rows(Call& call) {
  const auto cohort = call.session.cohort(call.request);
  const auto scored = scored_for(call);
  const auto first = position(call.request["first"]);
  if (first == 0) call.output = cohort::packed_header(*cohort, *scored);
  call.output += cohort::packed_rows(*cohort, *scored, first, position(call.request["last"]));
  return {};
}

}  // namespace

std::span<const Operation> table_operations() {
  static constexpr auto all = std::to_array<Operation>({{"table.values", values},
                                                        {"table.outcomes", outcome_values},
                                                        {"table.absent_headers", absent_headers},
                                                        {"table.inspect", inspect},
                                                        {"table.score", score},
                                                        {"table.scored_list", scored_list},
                                                        {"table.scored_rows", scored_rows}});
  return all;
}

}  // namespace gynrisk::workbench
