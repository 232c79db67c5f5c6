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

/// From this risk a mass needs a gynaecologist's opinion, whichever model gives it.
inline constexpr double least_risk_for_review = 0.01;

using scoring::Action;
using scoring::Ref;
using Models = std::span<const scoring::Model* const>;

struct Panel;

/// A sentence for the patient. Its id lets a unit put its own in its place.
struct LayText {
  std::string id;
  std::string text;
};

/// The sentence that `id` names among the `lay` wording of a conclusion; empty if there is no id.
LayText read_lay_text(const text::JsonCursor& conclusion, std::string_view id);

/// Calls for an action when its condition holds. The words are a question's, or else a model's.
struct Rule {
  Ref when;
  Action action;
  const scoring::Model* model = nullptr;

  std::string title;
  std::string text;
  std::string because;
  /// For the patient: the next step, what it means, and the step's date if that is known.
  LayText patient;
  LayText meaning;
  LayText dated;
  /// Takes the place of `patient` and `dated` once that date has passed.
  LayText overdue;
  /// Whose rule it is, and how strong its sources are.
  std::string basis;
  /// When the next step falls due. It stands for `{due}` and `{day}` in the words.
  std::optional<Ref> next_step;
  bool next_is_sample = false;
  /// Whether the question's doubt is over: the pregnancy has been found.
  bool located = false;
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
/// Throws Error `invalid_request` if the chosen lead would keep the grading model from counting.
std::optional<Pathway> pathway_of_models(const Panel& panel);

}  // namespace gynrisk::assessment
