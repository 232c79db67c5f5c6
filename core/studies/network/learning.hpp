#pragma once

#include <span>

#include "cohort/scored.hpp"
#include "scoring/library.hpp"
#include "studies/network/observations.hpp"
#include "studies/network/problem.hpp"

namespace gynrisk::network_study {

/// A cohort made ready for learning.
struct Prepared {
  std::shared_ptr<const cohort::Cohort> cohort;
  SharedCatalogue catalogue;
  Observations observations;
  /// The rows to learn from, and those that are kept for validation.
  stats::Rows building;
  stats::Rows held_out;
  Problem problem;
  /// For the provenance: the prior network's name, and today's date.
  std::string parent;
  std::string date;
  /// How many rows with an outcome were left out, as the network would not apply to them.
  std::size_t mistimed = 0;
};

/// With `hold_out`, the split is made first, from the outcomes and the seed alone.
Prepared prepare(std::shared_ptr<const cohort::Cohort> cohort, const text::JsonCursor& recipe,
                 const scoring::Library& library, bool hold_out, std::string date = {});

/// Searches, fits, and sets the threshold. `replicates` are the bootstrap's structures.
text::Json learn(const Prepared& prepared, std::span<const bayes::Structure> replicates,
                 const cohort::Progress& progress);

/// The prior network with its edges kept and its tables updated by the cases. A table that has
/// no counts is worth `prior_weight` cases.
text::Json update(const Prepared& prepared);

/// The AUC, and the accuracy at a threshold.
text::Json accuracy_json(const stats::Roc& roc, double threshold);
/// The AUC and the accuracy at a threshold, as an entry of a model file.
text::Json performance_json(std::string_view source, const stats::Roc& roc, double threshold);

/// What every result begins with: the network, and the rows and columns that it came from.
text::Json result_json(const Prepared& prepared, NetworkModel model, const bayes::Fitted& fitted);

}  // namespace gynrisk::network_study
