#pragma once

#include <map>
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

/// By value of the outcome, the state of the target that it stands for, where their names differ.
using OutcomeStates = std::map<std::string, std::string>;

/// For each group, the node's state that `given` names or else the one with its name; or
/// `bayes::missing`.
std::vector<bayes::State> states_of_groups(const ModelNode& node, const cohort::Groups& groups,
                                           const OutcomeStates& given = {});

/// Throws Error `unknown_value`, and says what to do about it.
[[noreturn]] void refuse_as_state(std::string_view value, const ModelNode& node, bool is_outcome);

/// Every row, though only `rows` are checked and counted. The target is the outcome, a node with a
/// finding is read as that finding, and any other from the column with its name. With `strict`, a
/// value that is no state is refused; without it, it is missing, as is a measurement that cannot be
/// read or that others contradict.
Observations observe(const NetworkModel& model, const cohort::Cohort& cohort,
                     const stats::Rows& rows, const SharedCatalogue& catalogue, bool strict,
                     const OutcomeStates& outcome_states);

}  // namespace gynrisk::network_study
