#pragma once

#include <optional>

#include "studies/regression/sample.hpp"
#include "text/json.hpp"

namespace gynrisk::regression_study {

/// How well a model is expected to do: at most one of the two. With neither, Cox and Snell's R2 is
/// taken as 15% of a perfect model's.
struct Expectation {
  std::optional<double> r_squared;
  std::optional<double> auc;
};

/// The patients that building it needs, as api/schemas/replies/size.json describes.
text::Json size_needed(double parameters, double prevalence, Expectation expected);

/// The same for a sample's candidates; nothing for a multinomial fit or one on radiomic features.
text::Json size_needed(const Sample& sample, const DevelopmentOptions& plan);

}  // namespace gynrisk::regression_study
