#pragma once

#include "studies/validation/evaluation.hpp"
#include "studies/validation/recalibrated_model.hpp"

namespace gynrisk::validation {

/// Which of a model's outcomes add up to its risk in every row, as bits.
std::optional<unsigned> outcomes_in_risk(const cohort::Predictor& predictor);

/// Fits a model's risks to the study's outcomes, and gives what `recalibrated_model` does.
text::Json recalibrate(const PreparedValidation& study, const Evaluated& one,
                       const Recalibration& asked);

/// The provenance of a model that is refitted to these rows, which follows on from its parent's.
text::Json provenance_of(const PreparedValidation& study, const scoring::Model& parent,
                         std::span<const std::uint32_t> fitted);

}  // namespace gynrisk::validation
