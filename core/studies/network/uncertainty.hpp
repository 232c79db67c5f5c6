#pragma once

#include <cstdint>

#include "studies/network/exploring.hpp"

// What the probability of the event rests on, for one case. Both throw Error `invalid_evidence` if
// the target is observed.
namespace gynrisk::network_study {

/// The `most` table entries that move it most; and for a learned network that has kept its prior's
/// tables, what it would be under other weights of the prior.
text::Json sensitivity_json(const Explorer& explorer, const text::JsonCursor& evidence,
                            std::size_t most);

/// Its credible interval. Throws Error `not_learned` if no table has counts.
text::Json interval_json(const Explorer& explorer, const text::JsonCursor& evidence,
                         std::uint64_t seed);

}  // namespace gynrisk::network_study
