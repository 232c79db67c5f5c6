#pragma once

#include <string>

#include "stats/regression/points.hpp"
#include "study/fit.hpp"
#include "text/json.hpp"

namespace gynrisk::study {

/// All that a model file is written from.
struct Origin {
  const cohort::Cohort& cohort;
  const Sample& sample;
  const Plan& plan;
  const Variant& variant;
  const Fitted& fitted;
  std::string id;
  std::string name;
  text::Json performance;
};

/// The sample's variables that the model reads, rising.
stats::Indices variables_read(const Fitted& fitted);

/// It holds no patient's row: its findings' usual ranges are rounded outwards.
text::Json model_file(const Origin& origin);
text::Json points_file(const Origin& origin, const stats::PointsScore& points, double cut_off);

}  // namespace gynrisk::study
