#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cohort/cohort.hpp"
#include "stats/contingency_table.hpp"

namespace gynrisk::validation {

/// Throws Error `too_many_groups`, so that a column of names never reaches a report.
cohort::Groups few_groups(const cohort::Cohort& cohort, const std::string& column);

/// A finding's values by the labels of its options.
cohort::Groups groups_of_finding(const findings::Finding& finding, std::span<const double> values);

/// The outcome's own values, if there are more than two and not too many to be groups.
std::optional<cohort::Groups> outcome_classes(const cohort::Cohort& cohort);

/// Fisher's p for counts by group; nothing where there are too many tables to go through.
std::optional<double> fisher_if_small(const stats::ContingencyTable& table);

/// The rows of each group, rising, and last those that are in none.
std::vector<std::vector<std::uint32_t>> rows_by_group(const cohort::Groups& groups);

}  // namespace gynrisk::validation
