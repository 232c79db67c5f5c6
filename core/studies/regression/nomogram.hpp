#pragma once

#include "findings/examination.hpp"
#include "scoring/model.hpp"
#include "text/json.hpp"

namespace gynrisk::regression_study {

/// The scales of a model whose log odds or score is a sum, with the case placed on them, as
/// wasm/src/workbench/studies/nomogram.ts describes. Where one finding changes another's effect,
/// the scales are those of this case, and say so. A multinomial model has one for each `outcome`
/// but its reference. Throws Error `no_nomogram` for any other model.
text::Json nomogram_of(const scoring::Model& model, const findings::Examination& examination,
                       std::string_view outcome = {});

}  // namespace gynrisk::regression_study
