#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "assessment/question.hpp"
#include "assessment/sheet.hpp"

namespace gynrisk::assessment {

/// A finding whose value could change or refine the conclusion.
struct Awaited {
  const findings::Finding* finding;
  /// Absent where the finding is the woman's.
  std::optional<std::size_t> mass;

  /// By id, since a unit's own model has its own copy of each finding.
  bool operator==(const Awaited& other) const {
    return finding->id == other.finding->id && mass == other.mass;
  }
};

/// A safeguard or a model that calls for the conclusion's action.
struct Ground {
  const Rule* rule;
  /// A model's result on the mass that the conclusion names.
  const scoring::Result* result = nullptr;
};

/// When the next step falls due.
struct Due {
  /// In seconds since 1970.
  double at;
  /// Whether the time it is computed from had a UTC offset, so that it can be shown in the device's
  /// time zone.
  bool local;
  /// Whether the step is a blood sample.
  bool is_sample;
  bool has_passed = false;
};

/// The grading model's advice on the mass that is to be scanned again soonest.
struct Rescan {
  const scoring::Advice* advice;
  std::size_t mass;
};

/// What happens to the woman next. It points into the question and the sheets.
struct Conclusion {
  /// The most serious action that is already certain; absent while nothing is known.
  std::optional<Action> action;
  /// Whether no answer to a blank, and no value beyond a limit, can give a more serious one.
  bool settled = false;
  /// Whether the question needs a model to judge a mass, and only illustrative ones are shown.
  bool lacks_model = false;
  /// The index of the mass with the most serious action.
  std::size_t mass = 0;
  /// What an unsettled conclusion waits for.
  std::vector<Awaited> awaited;
  /// Findings that could change a rule's wording but not its action.
  std::vector<Awaited> refinements;

  /// The rules that call for the action, safeguards before models.
  std::vector<Ground> grounds;
  /// Whether any safeguard certainly calls for a review or more.
  bool alarmed = false;
  /// The blank settings that were given their more cautious answer.
  std::vector<const findings::Finding*> assumed;
  /// Whether the action is the one that she would have without her raised blood test.
  bool without_tests = false;
  /// Errors and queries about the findings that it rests on.
  std::vector<findings::Problem> problems;
  std::optional<Due> due;
  /// Only where the conclusion is a settled follow-up.
  std::optional<Rescan> rescan;
};

/// The most serious action among the question's safeguards and each mass. `of_models` is null where
/// no model counts, by the question's own rules or for want of one that may lead.
Conclusion conclude(const Question& question, const Pathway* of_models,
                    std::span<const Sheet> sheets, std::string_view unfinished);

}  // namespace gynrisk::assessment
