#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "studies/network/network_model.hpp"

// What a network's model file says and refuses as a calculator, which follows from the findings
// that its nodes observe and from its question.
namespace gynrisk::network_study {

/// Whether a node reads the second sample, so that the time between the samples matters.
bool observes_second_sample(const NetworkModel& model);

/// Whether samples so many hours apart are outside such a network's use. Not if that is missing.
bool is_mistimed(double hours_between);

/// Whether a finding is known only after a prediction is wanted, and so would give the outcome
/// away.
bool is_hindsight(std::string_view finding);

/// The file's own exclusions, then two that are made anew on each save: no result until a finding
/// that bears on the target is known, and none from two samples that are not 48 to 56 hours apart.
/// Every node but the target must have its finding, in the catalogue.
text::Json with_safeguards(const text::JsonCursor& exclusions, const NetworkModel& model,
                           const findings::Catalogue& catalogue);

/// Undoes `with_safeguards`.
text::Json without_safeguards(const text::JsonCursor& exclusions, const NetworkModel& model,
                              const findings::Catalogue& catalogue);

/// The notes that go with every result in early pregnancy; none for any other network.
std::vector<std::string> safety_notes(const NetworkModel& model);

}  // namespace gynrisk::network_study
