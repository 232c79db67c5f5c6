#pragma once

#include <span>
#include <string>

#include "cohort/scored.hpp"

namespace gynrisk::cohort {

/// The header of an export, packed: the table's own columns, then each model's.
std::string packed_header(const Cohort& cohort, std::span<const Scored> models);

/// Its rows from `first` up to but not including `last`.
std::string packed_rows(const Cohort& cohort, std::span<const Scored> models, std::size_t first,
                        std::size_t last);

/// Whether every cell of the kept rows is.
bool is_ascii(const Cohort& cohort);

}  // namespace gynrisk::cohort
