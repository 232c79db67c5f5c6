#pragma once

#include <optional>
#include <string_view>

namespace gynrisk::validation {

/// The cut-off at which clinics call a finding raised, in its first unit, where one is general.
/// HE4's differs with the assay and the menopause, so it has none here.
inline std::optional<double> clinical_cut_off(std::string_view finding) {
  return finding == "ca125" ? std::optional(35.0) : std::nullopt;
}

}  // namespace gynrisk::validation
