#pragma once

#include <span>
#include <vector>

#include "studies/network/learning.hpp"

// The study of Gevaert 2006, as a job whose units are the splits of the building set.
namespace gynrisk::network_study {

/// The building set with its gaps filled once, under no prior. Structures are searched on it.
bayes::Cases completed(const Problem& problem);

/// One stratified 70/30 split. For each combination of priors and each share of the training part,
/// the AUC on the test part, whose gaps stay gaps. Every split gives as many numbers.
std::vector<double> run_split(const Problem& problem, const bayes::Cases& complete,
                              std::uint32_t split);

/// Compares the priors by the AUCs of all splits, trains with the best, and sets the threshold.
/// Only then does it read the held-out rows, to validate the network beside M1: a multinomial
/// logistic regression on the measurement `m1`, by default the hCG ratio.
text::Json conclude(const Prepared& prepared, const bayes::Cases& complete,
                    std::span<const double> aucs, const text::JsonCursor& m1,
                    const cohort::Progress& progress);

}  // namespace gynrisk::network_study
