#pragma once

#include <span>
#include <string>
#include <vector>

#include "studies/regression/fit.hpp"
#include "studies/regression/records.hpp"
#include "text/json.hpp"

// Internal-external validation: each centre in turn judges a model that was built without it.
namespace gynrisk::regression_study {

/// The codes of the centres that are left out in turn: all, if there are from 2 to 100.
std::vector<std::uint32_t> centres_to_leave_out(const Sample& sample,
                                                const DevelopmentOptions& plan);

/// The centre and the rest are each imputed five times on their own. Uniform shrinkage is by the
/// shortcut, since a bootstrap for each centre would cost too much.
void leave_out(const Sample& sample, const DevelopmentOptions& plan, const Variant& variant,
               std::uint32_t centre, stats::Random& random, Records& records);

/// The forests of the centres' records. `names` are by code.
text::Json centres_json(const Sample& sample, std::span<const std::uint32_t> centres,
                        std::span<const std::string> names, stats::Values& records);

}  // namespace gynrisk::regression_study
