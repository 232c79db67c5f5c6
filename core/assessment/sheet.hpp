#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "findings/examination.hpp"
#include "scoring/result.hpp"

namespace gynrisk::assessment {

struct Answer {
  scoring::Result result;
  const findings::Examination* examination;
  /// Whether the result depends on the finding being typed. If so, it has numbers at most, and no
  /// verdict.
  bool unfinished = false;
  /// Whether its advice would reassure while the conclusion is not settled.
  bool advice_held = false;
};

/// A finding that the form shows, or that has a value worth showing.
struct Field {
  const findings::Finding* finding;
  /// False where it is only derived or implied.
  bool asked;
  bool entered;
  std::optional<double> value;
  /// Its value in words, and why it has one that nobody entered.
  std::string text;
  std::string implied;
  std::vector<findings::Problem> problems;
  /// Where the true value lies.
  scoring::Side side = scoring::Side::exact;
  /// Whether only the safeguards read this finding.
  bool of_safeguards = false;
};

/// One for each catalogue that the models use.
using Examinations = std::vector<std::unique_ptr<findings::Examination>>;

/// Every model on one mass, or on the woman where the question has no masses.
struct Sheet {
  Examinations examinations;
  std::vector<Field> fields;
  std::vector<Answer> answers;
  /// A position in `answers`. An illustrative model never leads.
  std::optional<std::size_t> lead;
  /// The answers that are worrying where the lead is not, or reassuring where it is.
  std::vector<std::size_t> higher;
  std::vector<std::size_t> lower;
  /// The results of the leads that are not shown.
  std::vector<scoring::Result> unshown;

  /// Null if the model is neither shown nor a lead.
  [[nodiscard]] const scoring::Result* result_of(std::string_view model) const {
    for (const Answer& answer : answers) {
      if (answer.result.model->id == model) return &answer.result;
    }
    for (const scoring::Result& result : unshown) {
      if (result.model->id == model) return &result;
    }
    return nullptr;
  }

  /// The model must be shown, or have the catalogue of the safeguards or of one that is.
  [[nodiscard]] const findings::Examination& examination_for(const scoring::Model& model) const {
    return **std::ranges::find(examinations, model.catalogue.get(),
                               [](const auto& examination) { return &examination->catalogue(); });
  }
};

}  // namespace gynrisk::assessment
