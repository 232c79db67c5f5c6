#pragma once

#include <optional>
#include <span>

#include "studies/network/network_model.hpp"

// A threshold and figures of performance hold for one event. Choosing another sets them aside on
// the target's node, so that looking at a different event loses nothing.
namespace gynrisk::network_study {

/// Without a `state`, the event is the one that the node last had, or else its first state.
void choose_event(NetworkModel& model, std::size_t target, std::optional<std::size_t> state);

/// The performance is that which was measured at this threshold, if any was.
void choose_threshold(NetworkModel& model, std::optional<double> threshold);

/// Keeps each decision with its state after a node's states have changed. `origins` gives each new
/// state's old position, if it had one.
void follow_states(NetworkModel& model, std::size_t node,
                   std::span<const std::optional<std::size_t>> origins);

}  // namespace gynrisk::network_study
