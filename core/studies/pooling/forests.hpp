#pragma once

#include <optional>
#include <span>
#include <vector>

#include "stats/pooling/random_effects.hpp"
#include "studies/pooling/centre_summary.hpp"
#include "text/json.hpp"

// One measure in every centre, and pooled: what a forest plot draws. api/schemas/replies/pool.json
// describes the JSON, whose lists are in the order of the centres.
namespace gynrisk::pooling {

/// One predictor's figures at one centre, overall or in a subgroup.
struct AtCentre {
  const CentreSummary* centre;
  Figures figures;
};

struct Forest {
  text::Json json;
  std::optional<stats::Estimate> pooled;
};

/// The AUC on the logit, O:E on the logarithm, and the others as they are.
Forest estimate_forest(std::span<const AtCentre> centres,
                       std::optional<stats::Estimate> Figures::* measure);

/// Sensitivity and specificity at the cut-off in this position.
struct AccuracyForests {
  Forest sensitivity;
  Forest specificity;
};
AccuracyForests accuracy_forests(std::span<const AtCentre> centres, std::size_t cut_off);

text::Json benefit_forest(std::span<const AtCentre> centres, std::size_t cut_off, double threshold);

/// O:E by a Poisson model; nothing unless a centre has no events, which the forest leaves out.
text::Json ratio_with_every_centre(std::span<const AtCentre> centres);

}  // namespace gynrisk::pooling
