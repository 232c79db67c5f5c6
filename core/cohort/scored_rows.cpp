#include "cohort/scored_rows.hpp"

#include <algorithm>

#include "text/strings.hpp"

namespace gynrisk::cohort {

std::string packed_header(const Cohort& cohort, std::span<const Scored> models) {
  auto headers = cohort.table().headers();
  for (const auto& scored : models) {
    const auto& model = *scored.model;
    const auto name = [&](std::string_view part) {
      // A table that was scored before keeps its columns, and the new ones differ from them.
      auto header = text::concat({model.id, "_", part});
      while (std::ranges::contains(headers, header)) header += "_new";
      headers.push_back(header);
    };
    if (model.risk) name("risk");
    if (!scored.intervals.empty()) {
      name("interval_low");
      name("interval_high");
    }
    if (model.score) name("score");
    for (const auto& outcome : model.outcomes) name(text::concat({"p_", outcome.id}));
    if (model.band) name("category");
    name("status");
    name("reason");
  }
  std::string packed;
  for (const auto& header : headers) pack_cell(packed, Cell{header});
  packed.back() = row_end;
  return packed;
}

std::string packed_rows(const Cohort& cohort, std::span<const Scored> models, std::size_t first,
                        std::size_t last) {
  std::string packed;
  for (auto row = first; row < std::min(last, cohort.rows()); ++row) {
    for (std::size_t column = 0; column < cohort.table().names().size(); ++column)
      pack_cell(packed, cohort.cell(row, column));
    for (const auto& scored : models) {
      const auto& model = *scored.model;
      if (model.risk) pack_number(packed, scored.risks[row]);
      if (!scored.intervals.empty()) {
        pack_number(packed, scored.intervals[row].low);
        pack_number(packed, scored.intervals[row].high);
      }
      if (model.score) pack_number(packed, scored.scores[row]);
      for (const auto& probabilities : scored.probabilities)
        pack_number(packed, probabilities[row]);
      const auto band = scored.bands[row];
      if (model.band)
        pack_cell(packed, band == Scored::no_band ? Cell() : Cell{model.bands[band].id});
      pack_cell(packed, Cell{scoring::name_of(scored.reasons[scored.why[row]].status)});
      pack_cell(packed, Cell{scored.reason_for(row)});
    }
    packed.back() = row_end;
  }
  return packed;
}

text::Json with_empty_lists(const Scored& scored, text::Json json) {
  const auto list = [](bool is_there) { return text::Json::verbatim(is_there ? "[]" : ""); };
  const auto& model = *scored.model;
  text::Json probabilities;
  for (const auto& outcome : model.outcomes) probabilities.set(outcome.id, list(true));
  return json.set("status", list(true))
      .set("reason", list(true))
      .set("risk", list(!scored.risks.empty()))
      .set("interval", list(!scored.intervals.empty()))
      .set("score", list(!scored.scores.empty()))
      .set("category", list(bool(model.band)))
      .set("probabilities", probabilities);
}

text::Json scored_list(const Scored& scored, std::string_view name, std::string_view outcome,
                       std::ranges::iota_view<std::size_t, std::size_t> rows) {
  using text::Json;
  const auto& model = *scored.model;
  if (name == "status")
    return Json::list(
        rows, [&](auto row) { return scoring::name_of(scored.reasons[scored.why[row]].status); });
  if (name == "reason")
    return Json::list(rows, [&](auto row) { return Json(scored.reason_for(row)); });
  if (name == "category") {
    return Json::list(rows, [&](auto row) {
      const auto band = scored.bands.at(row);
      return band == Scored::no_band ? Json() : Json(model.bands[band].id);
    });
  }
  if (name == "interval") {
    return Json::list(rows, [&](auto row) {
      const auto [low, high] = scored.intervals.at(row);
      return expression::is_missing(low) ? Json() : Json().push(low).push(high);
    });
  }
  const auto* numbers = name == "risk" ? &scored.risks : &scored.scores;
  for (std::size_t at = 0; at < model.outcomes.size(); ++at) {
    if (model.outcomes[at].id == outcome) numbers = &scored.probabilities[at];
  }
  return Json::list(rows, [&](auto row) { return numbers->at(row); });
}

bool is_ascii(const Cohort& cohort) {
  const auto columns = cohort.table().names().size();
  for (std::size_t row = 0; row < cohort.rows(); ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      if (std::ranges::any_of(cohort.cell(row, column).text, [](char c) { return c & 0x80; }))
        return false;
    }
  }
  return true;
}

}  // namespace gynrisk::cohort
