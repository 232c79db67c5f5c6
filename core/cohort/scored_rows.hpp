#pragma once

#include <ranges>
#include <span>
#include <string>

#include "cohort/scored.hpp"
#include "text/json.hpp"

namespace gynrisk::cohort {

/// The header of an export, packed: the table's own columns, then each model's.
std::string packed_header(const Cohort& cohort, std::span<const Scored> models);

/// The packed rows of an export, from `first` up to but not including `last`.
std::string packed_rows(const Cohort& cohort, std::span<const Scored> models, std::size_t first,
                        std::size_t last);

/// Adds to a model's JSON each list that it has an entry in for every row, empty.
text::Json with_empty_lists(const Scored& scored, text::Json json);

/// Some rows of the list of this name. That of `probabilities` is one outcome's.
text::Json scored_list(const Scored& scored, std::string_view name, std::string_view outcome,
                       std::ranges::iota_view<std::size_t, std::size_t> rows);

/// Whether every cell of the kept rows is ASCII.
bool is_ascii(const Cohort& cohort);

}  // namespace gynrisk::cohort
