#pragma once

#include <deque>
#include <string>

#include "cohort/cohort.hpp"
#include "scoring/model_writer.hpp"
#include "studies/regression/sample.hpp"

namespace gynrisk::regression_study {

/// The new models, written and then compiled from their files.
class OwnModels {
 public:
  /// `matched` has the columns of the models' own findings. The arguments must outlive it.
  OwnModels(const cohort::Cohort& matched, const Sample& training, const scoring::Library& library,
            std::string date);

  /// Writes the file, with its question and its provenance. `fitted` is its score, if it has one,
  /// or else its risk, in each training row. Throws Error `model_differs` unless the file gives the
  /// same from the table's own cells, in every row that has no imputed value.
  text::Json add(scoring::ModelParts file, stats::Values fitted);

  std::deque<scoring::Model> models;

 private:
  void require_same(const scoring::Model& model, stats::Values fitted) const;

  const cohort::Cohort* matched_;
  const Sample* training_;
  const scoring::Library* library_;
  std::string date_;
};

}  // namespace gynrisk::regression_study
