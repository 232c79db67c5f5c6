#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scoring/library.hpp"
#include "scoring/model.hpp"
#include "text/document.hpp"

namespace gynrisk::assessment {

using scoring::Action;
using scoring::Ref;
using Models = std::span<const scoring::Model* const>;

struct Question;

/// Calls for an action when its condition holds. The words are a question's, or else a model's.
struct Rule {
  Ref when;
  Action action;
  const scoring::Model* model = nullptr;

  std::string title;
  std::string text;
  std::string because;
  std::string patient;
  /// Whose rule it is, and how strong its sources are.
  std::string basis;
  /// The time that stands for `{due}` in the words.
  std::optional<Ref> due;
};

/// Rules, of which the most serious that holds decides.
struct Pathway {
  /// Holds the program, and the findings that it reads. It has no result of its own.
  scoring::Model model;
  std::vector<Rule> rules;
  /// By action, whether some rule calls for it or for a more serious one.
  std::array<Ref, scoring::action_names.size()> reaches{};
};

/// The `conclusion` of a question's file, whose rules go from the most serious to the least.
Pathway read_safeguards(const text::JsonCursor& conclusion, const scoring::Library& library);

/// The actions that the lead and the grading model give one mass. Nothing if no model can lead.
/// `grading` is null where it does not count.
std::optional<Pathway> pathway_of_models(const Question& question, Models models,
                                         const scoring::Model* grading);

}  // namespace gynrisk::assessment
