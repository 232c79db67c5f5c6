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
      if (model.score) pack_number(packed, scored.scores[row]);
      for (const auto& probabilities : scored.probabilities)
        pack_number(packed, probabilities[row]);
      const auto band = scored.bands[row];
      if (model.band)
        pack_cell(packed, band == Scored::no_band ? Cell() : Cell{model.bands[band].id});
      const auto& reason = scored.reasons[scored.why[row]];
      pack_cell(packed, Cell{scoring::name_of(reason.status)});
      const bool unbanded = model.band && scored.why[row] == 0 && band == Scored::no_band;
      pack_cell(packed, unbanded ? Cell{"The category needs a finding that is not recorded"}
                                 : Cell{reason.text});
    }
    packed.back() = row_end;
  }
  return packed;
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
