#pragma once

#include <string>

#include "scoring/model.hpp"
#include "studies/definition/equations.hpp"

namespace gynrisk::definition {

/// A definition's worked examples, run on its model. One agrees if each number that the paper
/// prints is the model's, rounded to as many digits.
struct Examples {
  /// For each, whether it agrees, and why or why not.
  text::Json verdicts;
  /// Those that agree, as a model file has them.
  text::Json agreeing;
  /// Whether every example agrees, and each equation has one that tests a term.
  bool confirm = false;
  /// A sentence on how far the model is checked, or on why it is not.
  std::string account;

  /// `inputs` are the findings that an example may give.
  Examples(const text::JsonCursor& list, const scoring::Model& model, const Equations& equations,
           const Vocabulary& vocabulary, const findings::FindingSet& inputs);
};

}  // namespace gynrisk::definition
