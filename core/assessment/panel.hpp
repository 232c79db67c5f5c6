#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "assessment/question.hpp"
#include "findings/examination.hpp"

namespace gynrisk::assessment {

/// What a form holds.
struct Case {
  std::vector<findings::Entry> woman;
  /// The findings of each mass, where they are not among the woman's.
  std::vector<std::vector<findings::Entry>> masses;
  /// What was recorded at each visit of an episode; see episode.hpp.
  std::vector<std::vector<findings::Entry>> visits;
  /// The finding that is being typed, if any.
  std::string unfinished;
  /// In seconds since 1970.
  double now = HUGE_VAL;
};

/// A question with the models that are shown.
struct Panel {
  /// Null where the models belong to no question.
  const Question* question = nullptr;
  std::vector<const scoring::Model*> models;
  /// The one that the unit has chosen to lead, or null.
  const scoring::Model* lead = nullptr;
  /// The question's lead models that are not shown. A worrying result from one is still reported.
  std::vector<const scoring::Model*> unshown;
  /// The question's grading model if it is shown, or if the case has findings that only it reads;
  /// otherwise null. Choosing a model thus shortens the form without ignoring anything entered.
  const scoring::Model* grading = nullptr;

  bool operator==(const Panel&) const = default;

  /// Null if it is not shown.
  [[nodiscard]] const scoring::Model* shown(std::string_view id) const;
  /// The unit's lead and those of the question's that are shown, in order of precedence; or, if
  /// there is none, the first model that may lead. An illustrative model never does.
  [[nodiscard]] std::vector<Question::Lead> leads() const;
};

/// Fills in `grading`.
void choose_grading(Panel& panel, const Case& given);

}  // namespace gynrisk::assessment
