#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scoring/library.hpp"
#include "studies/regression/sample.hpp"

namespace gynrisk::workbench {

/// All that a worker needs to run a development's checks. It has the number of variables and
/// levels, but not their names.
struct ResamplingJob {
  std::string recipe;
  regression_study::Sample sample;
  /// The first model's coefficients.
  std::vector<double> start;
};

void pack_resampling(ResamplingJob job, std::string& bytes);
ResamplingJob unpack_resampling(std::string_view bytes, const scoring::Library& library);

}  // namespace gynrisk::workbench
