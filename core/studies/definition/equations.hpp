#pragma once

#include <string>
#include <vector>

#include "scoring/model_writer.hpp"
#include "studies/definition/vocabulary.hpp"

// A definition's terms as the steps and the result of a model file.
namespace gynrisk::definition {

struct Equation {
  scoring::WrittenLinear linear;
  bool has_intercept = false;
  /// For each of `linear.terms`.
  std::vector<Formula> formulas;
  findings::FindingSet reads;
  /// For each term of the definition, its formula as it was understood.
  text::Json understood;
};

struct Equations {
  /// The main one; then any that is used where a finding of `needed` is not recorded.
  std::vector<Equation> all;
  findings::FindingSet needed;
  /// Of a multinomial model. The first is the reference.
  std::vector<std::string> outcome_ids;
  std::vector<std::string> outcome_labels;
  /// Points, and a sum with no intercept, give a score and never a probability.
  bool gives_score = false;

  Equations(const text::JsonCursor& definition, Vocabulary& vocabulary, Remarks& remarks);

  [[nodiscard]] findings::FindingSet reads() const;
  /// Writes the steps, the result, and the notes that say which equation was used. Returns the
  /// formula of the score or the risk.
  std::string write(const text::JsonCursor& definition, const findings::Catalogue& catalogue,
                    scoring::ModelParts& file) const;
};

}  // namespace gynrisk::definition
