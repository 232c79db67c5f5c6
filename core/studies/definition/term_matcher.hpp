#pragma once

#include <span>
#include <string>
#include <vector>

#include "studies/definition/term_label.hpp"

namespace gynrisk::definition {

/// One row under a heading, such as `Solid` under `Lesion type`.
struct Category {
  std::string label;
  bool is_reference = false;
};

/// Gives each label its findings: a built-in one where the name, the type and the unit all fit, and
/// otherwise a new one.
class TermMatcher {
 public:
  /// `flags` says that a name with nothing else to go by is yes or no, as in a points score.
  TermMatcher(const findings::Catalogue& built_in, std::vector<OwnFinding> own, bool flags)
      : built_in_(built_in), own_(std::move(own)), flags_(flags) {}

  std::vector<Factor> factors_of(std::string_view label);
  /// A factor for each of the categories. Ranges that meet are made to leave no gap or overlap.
  std::vector<Factor> factors_of(std::string_view heading, std::span<const Category> categories);

  /// Whether the label can only be a category of the heading.
  [[nodiscard]] bool is_category(std::string_view heading, std::string_view label) const;
  /// Whether the label is of a built-in finding, or of one that an earlier term has made.
  [[nodiscard]] bool is_known(std::string_view label) const;
  /// Whether the label names a finding, a unit or a cut point of its own.
  [[nodiscard]] bool stands_alone(std::string_view label) const;

  [[nodiscard]] const std::vector<OwnFinding>& own() const { return own_; }

 private:
  [[nodiscard]] const findings::Finding* fitting(const Described& described) const;
  [[nodiscard]] bool is_formula(std::string_view label) const;
  Factor matched(const Described& described);
  std::string own_key(const Described& described);

  const findings::Catalogue& built_in_;
  std::vector<OwnFinding> own_;
  bool flags_;
};

}  // namespace gynrisk::definition
