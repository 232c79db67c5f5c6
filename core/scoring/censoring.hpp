#pragma once

#include <optional>
#include <string>

#include "scoring/possibilities.hpp"

// “>5000” is read as 5000, which must not reassure where 6000 would not.
namespace gynrisk::scoring {

/// Nothing unless the model reads a value that is known only by its limit.
std::optional<Possibilities> beyond_limits(const Model& model,
                                           const findings::Examination& examination);

/// A more serious band than `band`, which is not yet a worrying one, that values beyond the limits
/// could give, all of them taken together. If `band` has no level, any other counts. Null if there
/// is none.
const Band* worse_band_beyond_limits(const Model& model, const Band& band, Possibilities& beyond);

/// Why a band is withheld, given the labels of the findings that are known only by a limit.
std::string why_withheld(std::span<const std::string> labels, const Band& worse);

/// Where the truth lies, from a value that was worked out at a limit.
enum class Side : std::uint8_t { exact, at_least, above, at_most, below, unknown };

/// `bounds` are the value's beyond the limits of `read`, the findings that it rests on.
Side side_of(double value, const Bounds& bounds, const findings::Examination& examination,
             const FindingSet& read);

}  // namespace gynrisk::scoring
