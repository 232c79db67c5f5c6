#pragma once

#include <string>
#include <vector>

#include "assessment/assessment.hpp"

namespace gynrisk::assessment {

/// A conclusion in words. It reassures only if it is settled and nothing speaks against it.
struct ConclusionWording {
  scoring::Level level = scoring::Level::none;
  std::string title;
  /// What is to be done, why, and what must be read with it.
  std::vector<std::string> advice;
  std::vector<std::string> reasons;
  std::vector<std::string> cautions;
  /// The reasons that do more than cite a model's result.
  std::vector<std::string> other_reasons;
  /// Sentences about the findings that are still needed.
  std::vector<std::string> waiting;
  /// The sources of the rules that were applied.
  std::vector<std::string> bases;
  /// Whether the cautions name each model that is worrying.
  bool names_worrying_models = false;

  /// For the patient: what happens next, what her results mean, and when to get help.
  std::vector<LayText> next;
  std::vector<LayText> meaning;
  std::vector<LayText> help;
  /// Whether she may be given the lead's number: never one that is milder than the action.
  bool number_for_patient = false;

  /// All that is for the clinician, as one paragraph.
  [[nodiscard]] std::string text() const;
  /// All that is for the patient, as paragraphs.
  [[nodiscard]] std::vector<std::string> patient() const;
};

/// The assessment must have a conclusion.
ConclusionWording wording_of(const Question& question, const Assessment& assessment);

}  // namespace gynrisk::assessment
