#pragma once

#include <span>
#include <string>
#include <vector>

#include "cohort/scored.hpp"

namespace gynrisk::cohort {

/// The header of an export, packed: the table's own columns, then each model's.
std::string packed_header(const Cohort& cohort, std::span<const Scored> models);

/// Its rows from `first` up to but not including `last`.
std::string packed_rows(const Cohort& cohort, std::span<const Scored> models, std::size_t first,
                        std::size_t last);

/// For each of the table's columns, what most of its typed cells are: `number`, `date`, `time`, or
/// a number's unit. One date with a time makes a column of dates `date_time`.
std::vector<std::string> column_kinds(const Cohort& cohort);

/// Whether every cell of the kept rows is.
bool is_ascii(const Cohort& cohort);

}  // namespace gynrisk::cohort
