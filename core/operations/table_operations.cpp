#include <algorithm>
#include <array>
#include <cmath>

#include "cohort/scored_rows.hpp"
#include "operations/offers.hpp"
#include "operations/session.hpp"
#include "validation/analyses.hpp"
#include "validation/figures.hpp"

// Matching a table's columns and scoring its rows.
namespace gynrisk::operations {
namespace {

using cohort::Scored;
using text::Json;
using validation::json_of;

/// Enough to choose an event, a subset or a coding from.
constexpr std::size_t most_listed_values = 100;

Json values(Call& call) {
  // Not the session's cohort, which would be lost with all that it has read.
  const cohort::Cohort whole(call.session.table(call.request), {});
  const auto levels = whole.levels(whole.table().column(call.request["column"].text()));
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
  return Json()
      .set("kept", cohort->rows())
      .set("findings", findings)
      .set("sources", inputs.sources.or_else("[]"))
      .set("undecided", undecided.or_else("{}"))
      .set("models", offers(*cohort, models))
      .set("quality", json_of(std::span<const cohort::Flaw>(inputs.flaws)));
}

std::shared_ptr<const std::vector<Scored>> scored_for(Call& call) {
  return call.session.kept<std::vector<Scored>>(recipe_key(call.request), [&] {
    const auto models = chosen_models(call.session, call.request);
    if (models.empty())
      throw Error("no_result", "No model has its findings in this table. Match its columns.");
    return cohort::score(*call.session.cohort(call.request), models, call.progress);
  });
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
      .set("left_out", left_out.or_else("[]"));
  if (!with_values) return json;

  Json probabilities;
  for (std::size_t at = 0; at < model.outcomes.size(); ++at)
    probabilities.set(model.outcomes[at].id, scored.probabilities[at]);
  const auto category = [&](auto band) {
    return band == Scored::no_band ? Json() : Json(model.bands[band].id);
  };
  return json
      .set("status",
           Json::list(scored.why,
                      [&](auto why) { return Json(name_of(scored.reasons[why].status)); }))
      .set("reason",
           Json::list(scored.why, [&](auto why) { return Json(scored.reasons[why].text); }))
      .set("risk", scored.risks)
      .set("score", scored.scores)
      .set("category", model.band ? Json::list(scored.bands, category) : Json())
      .set("probabilities", probabilities);
}

Json score(Call& call) {
  const auto cohort = call.session.cohort(call.request);
  const auto scored = scored_for(call);
  const bool with_values = call.request["values"].flag();
  std::vector<const scoring::Model*> models;
  for (const auto& one : *scored) models.push_back(one.model);
  const auto inputs = validation::inputs_of(*cohort, models);
  Json lines;
  for (std::size_t row = 0; with_values && row < cohort->rows(); ++row)
    lines.push(cohort->line(row));
  return Json()
      .set("rows", cohort->table().rows())
      .set("kept", cohort->rows())
      .set("notes", Json(cohort->table().notes()).or_else("[]"))
      .set("sources", inputs.sources.or_else("[]"))
      .set("quality", json_of(std::span<const cohort::Flaw>(inputs.flaws)))
      .set("lines", lines)
      .set("models", Json::list(*scored, [&](const Scored& one) {
             return scored_json(*cohort, one, with_values);
           }));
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
                                                        {"table.inspect", inspect},
                                                        {"table.score", score},
                                                        {"table.scored_rows", scored_rows}});
  return all;
}

}  // namespace gynrisk::operations
