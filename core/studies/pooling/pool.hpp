#pragma once

#include <string>

#include "studies/pooling/centre_summary.hpp"
#include "studies/validation/recalibrated_model.hpp"
#include "text/json.hpp"

namespace gynrisk::pooling {

// pool.cpp
/// Every predictor's pooled results, as api/schemas/replies/pool.json describes them.
text::Json pool(const Multicentre& study, const findings::Catalogue& built_in);

// cautions.cpp
/// Names the centres that withheld or lack something, with what that may do to the result.
std::vector<cohort::Caution> cautions_of(const Multicentre& study);

// curves.cpp
/// Each centre's calibration curve, its shrunken one, and the pooled one. At each risk the fitted
/// log odds are pooled with random effects. A curve is drawn only where its centre has patients,
/// and the pooled one where two have.
text::Json calibration_curves(const Multicentre& study, std::size_t predictor);

// recalibration.cpp
/// A model recalibrated to the average centre; or to the named one, by its estimates shrunken
/// towards that average. Throws Error `cannot_recalibrate`, or `unknown_value` for the centre.
/// `provenance` is that of the centres' rows, where they are at hand.
text::Json recalibrate(const Multicentre& study, std::size_t predictor, const scoring::Model& model,
                       const std::string& centre, validation::Recalibration asked,
                       std::optional<text::Json> provenance);

}  // namespace gynrisk::pooling
