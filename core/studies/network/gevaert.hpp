#pragma once

#include <span>
#include <vector>

#include "studies/network/learning.hpp"

// The study of Gevaert 2006, as a job whose units are the splits of the building set.
namespace gynrisk::network_study {

/// One stratified 70/30 split. For each combination of priors and each share of the training part,
/// the AUC on the test part, whose gaps stay gaps. A share's own gaps are filled from that share
/// alone, so nothing of the test part reaches the network. Every split gives as many numbers.
std::vector<double> run_split(const Problem& problem, std::uint32_t split);

/// Compares the priors by the AUCs of all splits, trains with the best, and sets the threshold.
/// Only then does it read the held-out rows, to validate the network beside M1: a multinomial
/// logistic regression on the measurement `m1`, by default the hCG ratio.
text::Json conclude(const Prepared& prepared, std::span<const double> aucs,
                    const text::JsonCursor& m1, const cohort::Progress& progress);

}  // namespace gynrisk::network_study
