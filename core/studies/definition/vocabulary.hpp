#pragma once

#include <span>
#include <string>
#include <vector>

#include "findings/catalogue.hpp"
#include "scoring/model_writer.hpp"
#include "studies/definition/remarks.hpp"
#include "studies/definition/terms.hpp"

namespace gynrisk::definition {

/// A formula that is known to compile.
struct Formula {
  std::string text;
  expression::Term term;
  /// The findings that it names.
  findings::FindingSet reads;
};

/// The findings that a definition may name: the built-in ones by id, and its own by key. An own
/// finding's id follows its label, and its key stays, so renaming it breaks nothing.
class Vocabulary {
 public:
  Vocabulary(const findings::Catalogue& built_in, std::span<const OwnFinding> own,
             Remarks& remarks);

  [[nodiscard]] const findings::Catalogue& catalogue() const { return catalogue_; }
  /// Holds every formula that was compiled.
  [[nodiscard]] const expression::Program& program() const { return program_; }
  [[nodiscard]] const std::string& key_of(std::size_t finding) const { return keys_[finding]; }

  /// The product of the factors. Throws Error.
  Formula compile(std::span<const Factor> factors);

  /// Declares the own findings among those that are read, and lists the built-in ones that the
  /// terms read as `uses`.
  void declare(const findings::FindingSet& of_terms, const findings::FindingSet& others,
               scoring::ModelParts& file) const;
  /// Every finding, for a form to offer.
  [[nodiscard]] text::Json json() const;

 private:
  [[nodiscard]] const findings::Finding* finding_of(const Factor& factor) const;

  findings::Catalogue catalogue_;
  std::size_t built_in_;
  std::vector<std::string> keys_;
  std::vector<text::Json> declarations_;
  expression::Program program_;
};

}  // namespace gynrisk::definition
