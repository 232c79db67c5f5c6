#pragma once

#include <string>

#include "scoring/model_writer.hpp"
#include "stats/regression/points.hpp"
#include "studies/regression/fit.hpp"
#include "text/json.hpp"

namespace gynrisk::regression_study {

/// What a model file records that neither the table nor the recipe holds.
struct Circumstances {
  std::string date;
  /// For a study of scans: the file's `radiomics`, and the columns that are features.
  text::Json radiomics;
  std::vector<std::string> features;
};

/// All that a model file is written from.
struct Origin {
  const cohort::Cohort& cohort;
  const Sample& sample;
  const DevelopmentOptions& plan;
  const Variant& variant;
  const Fitted& fitted;
  std::string id;
  std::string name;
  text::Json performance;
  const Circumstances& circumstances;
};

/// The sample's variables that the model reads, rising.
stats::Indices variables_read(const Fitted& fitted);

/// The fitted model's file. It holds no patient's row: its findings' usual ranges are rounded
/// outwards.
scoring::ModelParts model_file(const Origin& origin);
scoring::ModelParts points_file(const Origin& origin, const stats::PointsScore& points,
                                double cut_off);

}  // namespace gynrisk::regression_study
