#pragma once

#include <span>
#include <string>

#include "assessment/episode.hpp"
#include "assessment/narrative.hpp"
#include "text/json.hpp"

namespace gynrisk::calculator {

/// An assessment as JSON. The lead model and any network include their explanations, and the
/// `explained` models their tipping points too. `question` may be null.
text::Json json_of(const assessment::Assessment& assessment, const assessment::Question* question,
                   std::span<const std::string> explained);

text::Json json_of(std::span<const assessment::Visit> visits);

/// The findings of each sheet in prose, and the leaflet's sentences.
text::Json json_of(std::span<const assessment::Passages> passages,
                   const assessment::ConclusionWording& wording);

}  // namespace gynrisk::calculator
