#pragma once

#include "studies/network/observations.hpp"

// Which of a cohort's columns become nodes, and with which states, when no prior network says.
namespace gynrisk::network_study {

/// What can be a node besides the outcome: the findings that the table records, the measurements
/// that follow from them, and each other column that holds a measurement or a few categories.
/// The `usual` ones are the findings, or failing those the columns that do not identify patients.
text::Json candidates_json(const cohort::Cohort& cohort, const SharedCatalogue& catalogue);

/// Unconnected nodes for the outcome and for `options.predictors`, which are headers or findings,
/// or else for the usual candidates. States and quantiles come from `rows` alone.
NetworkModel nodes_for(const cohort::Cohort& cohort, const SharedCatalogue& catalogue,
                       const text::JsonCursor& options, const stats::Rows& rows);

}  // namespace gynrisk::network_study
