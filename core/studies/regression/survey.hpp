#pragma once

#include "cohort/gate.hpp"
#include "studies/regression/plan.hpp"
#include "text/json.hpp"

namespace gynrisk::regression_study {

/// What to know before fitting: each column's kind and cost in rows, and the correlations.
text::Json survey(const cohort::Cohort& cohort, const DevelopmentOptions& plan,
                  std::span<const scoring::Model* const> compared = {});

}  // namespace gynrisk::regression_study
