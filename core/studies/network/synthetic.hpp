#pragma once

#include <cstdint>

#include "findings/catalogue.hpp"
#include "studies/network/network_model.hpp"

namespace gynrisk::network_study {

/// Rows of cells under a header of the nodes' names, drawn from the network. A measurement is
/// uniform within its state, in steps of its finding; an open-ended state is as wide as the next.
text::Json synthetic_rows(const NetworkModel& model, const findings::Catalogue& catalogue,
                          std::uint32_t count, std::uint64_t seed);

}  // namespace gynrisk::network_study
