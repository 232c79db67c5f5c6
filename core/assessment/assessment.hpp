#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "assessment/conclusion.hpp"
#include "assessment/question.hpp"
#include "assessment/sheet.hpp"

namespace gynrisk::assessment {

/// What a form holds.
struct Case {
  std::vector<findings::Entry> woman;
  /// The findings of each mass, where they are not among the woman's.
  std::vector<std::vector<findings::Entry>> masses;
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
  /// The question's lead models that are not shown. A worrying result from one is still reported.
  std::vector<const scoring::Model*> unshown;
  /// The question's grading model if it is shown, or if the case has findings that only it reads;
  /// otherwise null. Choosing a model thus shortens the form without ignoring anything entered.
  const scoring::Model* grading = nullptr;

  bool operator==(const Panel&) const = default;
};

struct Assessment {
  std::vector<Sheet> sheets;
  std::size_t worst = 0;
  /// Absent where there is no question.
  std::optional<Conclusion> conclusion;
};

inline constexpr std::size_t most_masses = 2;

/// Fills in `grading`.
void choose_grading(Panel& panel, const Case& given);

/// `of_models` is the panel's pathway, or null where no model gives an action.
Assessment assess(const Panel& panel, const Pathway* of_models, const Case& given);

}  // namespace gynrisk::assessment
