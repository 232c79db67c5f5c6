#pragma once

#include "assessment/question.hpp"
#include "cohort/scored.hpp"

namespace gynrisk::cohort {

/// Gives each scored row what one patient's result would have: no band that a value beyond its
/// limit could make worse, word of any safeguard that fires, and the risk's interval with word of
/// the thresholds that it spans. A validation does without these,
/// and takes each value at its limit. `questions` has each model's, or null for none.
void add_caveats(std::span<Scored> models, const Cohort& cohort,
                 std::span<const assessment::Question* const> questions);

}  // namespace gynrisk::cohort
