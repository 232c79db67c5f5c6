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
    /// Whether it goes before a lead that the unit has chosen.
    bool first = false;
  };
  /// An action's default wording, used where no rule has its own.
  struct Wording {
    std::string title;
    std::string text;
    LayText patient;
    LayText meaning;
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
  /// The finding by which the user says that there are lesions on both sides.
  std::string bilateral;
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
  /// The setting that holds the unit's own threshold of risk; empty if there is none.
  std::string unit_threshold;
  /// Whether a case may have visits; see episode.hpp.
  bool has_episodes = false;
  /// Said with every conclusion whose rule is not `located`, to the clinician and to the patient.
  std::string note;
  LayText unlocated;
  /// For the patient: when to get help, and what she is told if a result is queried or the
  /// conclusion is not settled.
  std::vector<LayText> help;
  LayText queried;
  LayText unsettled;

  [[nodiscard]] bool lead_counts() const { return !basis_of_models.empty(); }
};

/// The file's layout is left to the page, and its `narrative` to narrative.hpp.
Question read_question(const text::JsonCursor& file, const scoring::Library& library);

}  // namespace gynrisk::assessment
