#pragma once

#include <string>
#include <vector>

#include "assessment/pathway.hpp"
#include "scoring/library.hpp"
#include "text/document.hpp"

namespace gynrisk::assessment {

/// A clinical question: the models that answer it, which of them leads, and its safeguards. Each is
/// read from a file in core/catalogue/questions; docs/safeguards.md lists the safeguards.
struct Question {
  /// A model leads if it is in one of the categories, or, given none, if it applies at all.
  struct Lead {
    std::string model;
    std::vector<std::string> categories;
  };
  /// An action's default wording, used where no rule has its own.
  struct Wording {
    std::string title;
    std::string text;
    std::string patient;
    /// Its colour, when it is settled and nothing speaks against it.
    scoring::Level level = scoring::Level::none;
  };

  std::string id;
  std::vector<std::string> models;
  /// In order of precedence.
  std::vector<Lead> leads;
  /// Findings that are asked of each mass for the report alone.
  std::vector<std::string> also;
  /// The finding that says where a mass is, and the one that is yes when two masses differ in it.
  std::string side;
  std::string both_sides;
  /// The question's safeguards apply to a patient with any of these findings, whatever the model.
  std::vector<std::string> recognised_by;

  Pathway safeguards;
  /// The source for turning the lead model's band into an action; empty if only the safeguards give
  /// actions.
  std::string basis_of_models;
  /// The model whose action counts beside the lead's, and whose category ranks the masses.
  std::string grading;
  /// Findings for which a blank is not treated as "could be anything": a blank blood test stays not
  /// done, a `presumed` finding takes its first option, and one `as_recorded` is used as it is.
  std::vector<std::string> blood_tests;
  std::vector<std::string> presumed;
  std::vector<std::string> as_recorded;
  /// By action.
  std::array<Wording, scoring::action_names.size()> wordings;
  /// Said with every conclusion, to the clinician and to the patient.
  std::string note;
  std::string patient_note;

  [[nodiscard]] bool lead_counts() const { return !basis_of_models.empty(); }
};

/// The file's `sections` and `folded` are layout, and are left to the page.
Question read_question(const text::JsonCursor& file, const scoring::Library& library);

/// Those of the question's leads that are shown; or, if none is, the first model that may lead. An
/// illustrative model never does.
std::vector<Question::Lead> leads_among(const Question& question, Models models);

}  // namespace gynrisk::assessment
