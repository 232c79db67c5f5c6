#pragma once

#include "findings/catalogue.hpp"
#include "studies/network/network_model.hpp"

namespace gynrisk::network_study {

/// The network after one edit; `NetworkEdit` in api/schemas/values/network.json lists
/// them. Throws an Error that names the cause, as for an edge that would close a cycle.
///
/// A new parent repeats the child's rows, so it changes no probability. Losing a parent averages
/// them. A state that keeps its name keeps its numbers; a new one gets an even share. Typed
/// numbers are kept as they are, and an edit that changes no number keeps the counts and the
/// performance.
NetworkModel edited(NetworkModel model, const text::JsonCursor& edit,
                    const findings::Catalogue& catalogue);

}  // namespace gynrisk::network_study
