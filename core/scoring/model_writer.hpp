#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scoring/library.hpp"
#include "scoring/model.hpp"
#include "text/json.hpp"

// The one writer of model files: for a regression, a recalibration, a network and a definition.
namespace gynrisk::scoring {

struct WrittenTerm {
  std::string id;
  std::string formula;
  /// One, or with `outcomes` one for each after the first.
  std::vector<double> coefficients;
};

struct WrittenLinear {
  /// With neither `logit` nor `outcomes`, the link is the identity.
  bool logit = false;
  std::vector<std::string> outcomes;
  std::vector<double> intercepts;
  std::vector<WrittenTerm> terms;
  /// A square matrix, row after row: each equation's intercept and then its terms. May be empty.
  std::vector<double> covariance;
};

struct WrittenBand {
  std::string id;
  std::string label;
  Level level = Level::none;
  std::optional<double> from;
  std::string when;
};

/// The members of a file that is made here. docs/model-file.md gives their meaning, and one that is
/// empty is left out.
struct ModelParts {
  std::string id;
  std::string version = "1.0.0";
  std::string name;
  std::string summary;
  bool illustrative = false;
  bool unchecked = false;
  std::string question;
  std::string event;
  std::string citation;
  std::string checked;
  /// These three are its `population`.
  std::string description;
  text::Json exclusions;
  text::Json cautions;

  text::Json uses;
  text::Json findings;
  text::Json checks;
  text::Json steps;
  text::Json result;
  text::Json bands;
  text::Json advice;
  text::Json notes;
  text::Json performance;
  std::vector<std::string> caveats;
  text::Json radiomics;
  text::Json provenance;
  text::Json extensions;
  text::Json examples;
};

/// Small letters and digits, with this mark between the words: `ca-125` or `ca_125`. May be empty.
std::string slug_of(std::string_view words, char mark = '-');

text::Json write_model(const ModelParts& parts);
text::Json write_linear_step(std::string_view name, const WrittenLinear& linear);
text::Json write_bands(std::span<const WrittenBand> bands);

/// The question that a model's built-in findings belong to: the only one that is recognised by any
/// of them, or that describes masses if one is of a mass. Empty if that is not plain.
std::string plain_question(const Model& model, const Library& library);

}  // namespace gynrisk::scoring
