#pragma once

#include <optional>
#include <string>

#include "scoring/possibilities.hpp"

// Censored values: “>5000” is scored as 5000, but must not give a reassuring result if a larger
// value would not.
namespace gynrisk::scoring {

/// Nothing unless the model reads a value that is known only by its limit.
std::optional<Possibilities> beyond_limits(const Model& model,
                                           const findings::Examination& examination);

/// A band more serious than `band` that the censored values, taken together, could give. Null if
/// there is none, or if `band` is already worrying. If `band` has no level, any other counts.
const Band* worse_band_beyond_limits(const Model& model, const Band& band, Possibilities& beyond);

/// Why a band is withheld, given the labels of the findings that are known only by a limit.
std::string why_withheld(std::span<const std::string> labels, const Band& worse);

/// Where the truth lies, from a value that was worked out at a limit.
enum class Side : std::uint8_t { exact, at_least, above, at_most, below, unknown };

/// Where the true result lies relative to `value`. `bounds` is its range when the censored values
/// go beyond their limits, and `read` is the findings that it depends on.
Side side_of(double value, const Bounds& bounds, const findings::Examination& examination,
             const FindingSet& read);

}  // namespace gynrisk::scoring
