#pragma once

#include <string>
#include <vector>

#include "cohort/gate.hpp"
#include "stats/regression/columns.hpp"
#include "studies/network/network_model.hpp"

// A cohort's columns as the nodes of a network.
namespace gynrisk::network_study {

using SharedCatalogue = std::shared_ptr<const findings::Catalogue>;

/// What the rows of a cohort record of a network's nodes.
struct Observations {
  bayes::Cases cases;
  /// By node, the measurements before they were cut; empty for any other node.
  std::vector<std::vector<double>> measurements;
  /// By node, where it was read from and how many values are missing, unreadable or censored.
  text::Json sources;
  std::vector<cohort::Caution> cautions;
};

/// The rows whose outcome is known. Throws if the Gate has an unanswered question about the rows.
stats::Rows rows_with_outcome(const cohort::Cohort& cohort);

/// A finding in every row, as recorded or derived; missing where it is part of a contradiction.
std::vector<double> values_of(const cohort::Cohort& cohort, const SharedCatalogue& catalogue,
                              std::size_t finding);

/// Every row. The target is the outcome, a node with a finding is read as that finding, and any
/// other from the column with its name. With `strict`, a value that is no state is refused; without
/// it, it is missing, as is a measurement that cannot be read or that others contradict.
Observations observe(const NetworkModel& model, const cohort::Cohort& cohort,
                     const SharedCatalogue& catalogue, bool strict);

}  // namespace gynrisk::network_study
