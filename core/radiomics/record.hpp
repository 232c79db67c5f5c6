#pragma once

#include "radiomics/features/settings.hpp"
#include "radiomics/imaging/acquisition.hpp"
#include "text/document.hpp"
#include "text/json.hpp"

// How tables and model files record the settings and the scans. Reading refuses an unknown key.
namespace gynrisk::radiomics {

/// Reads a preset's name, or the settings in full. If they are absent, the preset is `li-2d`.
Settings read_settings(const text::JsonCursor& place);
text::Json json_of(const Settings& settings);

Acquisition read_acquisition(const text::JsonCursor& place);
text::Json json_of(const Acquisition& scan);

TrainingScans read_training_scans(const text::JsonCursor& place);
text::Json json_of(const TrainingScans& scans);

}  // namespace gynrisk::radiomics
