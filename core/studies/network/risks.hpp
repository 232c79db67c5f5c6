#pragma once

#include <vector>

#include "bayes/learning/cases.hpp"
#include "bayes/reasoning/sensitivity.hpp"
#include "stats/discrimination/roc.hpp"

namespace gynrisk::network_study {

using bayes::Event;

/// Each case's probability of the event, given all that is known of it but the event's node. They
/// are rounded as for a threshold, so that risks that are equal in theory tie.
std::vector<double> risks_of(const bayes::Network& network, Event event, const bayes::Cases& cases);

std::vector<std::uint8_t> outcomes_of(const bayes::Cases& cases, Event event);

stats::Roc roc_of(const bayes::Network& network, Event event, const bayes::Cases& cases);

/// A threshold where sensitivity + specificity is greatest: the shortest decimal near the middle
/// of the gap between the lowest risk that it calls positive and the highest that it does not.
double youden_threshold(const stats::Roc& roc);

}  // namespace gynrisk::network_study
