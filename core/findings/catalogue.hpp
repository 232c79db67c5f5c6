#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "expression/formula.hpp"
#include "findings/finding.hpp"
#include "findings/finding_set.hpp"
#include "findings/problem.hpp"

namespace gynrisk::findings {

/// Something that is said when a condition holds.
struct Statement {
  expression::Ref when;
  std::string text;
};

/// How a finding gets its value. The nodes are those of the catalogue's program.
struct Rules {
  /// As recorded, or derived, or implied.
  expression::Ref value;
  /// No where a form should not ask for it. It comes before `value` in the program.
  expression::Ref asked;
  std::vector<Statement> implications;
  /// The finding itself and the findings that it is derived from.
  FindingSet sources;
  /// `sources`, plus every finding that can imply one of them.
  FindingSet influences;
};

/// Findings that cannot, or seldom do, go together.
struct Check {
  Statement statement;
  Severity severity;
  FindingSet findings;
  /// The finding at fault, where that is clear. A model that does not read it still gives a result.
  std::optional<std::size_t> blamed;

  /// The findings that are in doubt when the check fires.
  [[nodiscard]] FindingSet suspects() const {
    if (!blamed) return findings;
    FindingSet one;
    one.add(*blamed);
    return one;
  }
};

/// The findings that models may use, compiled into one program whose inputs are the recorded
/// values.
class Catalogue {
 public:
  /// Adds the `uses`, `findings` and `checks` of a file. A finding may hide one of the first
  /// `built_in` that has its id, so a model file keeps its meaning whatever the built-in catalogue
  /// gains.
  void extend(const text::JsonCursor& file, std::size_t built_in = 0);

  [[nodiscard]] std::size_t size() const { return findings_.size(); }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view id) const;
  /// By id, or else by alias.
  [[nodiscard]] std::optional<std::size_t> find_entry(std::string_view name) const;
  const Finding& operator[](std::size_t finding) const { return findings_[finding]; }
  [[nodiscard]] const Rules& rules(std::size_t finding) const { return rules_[finding]; }
  [[nodiscard]] const std::vector<Check>& checks() const { return checks_; }
  [[nodiscard]] const expression::Program& program() const { return program_; }

  /// A finding as an input of another program, such as a model's.
  expression::Term input(std::size_t finding, expression::Program& program) const;
  [[nodiscard]] std::vector<std::string> ids(const FindingSet& set) const;

 private:
  [[nodiscard]] expression::Term term(std::size_t finding, expression::Ref ref) const;
  expression::Scope scope(FindingSet& named);
  [[nodiscard]] FindingSet gather(const FindingSet& named, FindingSet Rules::* set) const;
  void adapt_finding(const text::JsonCursor& use, std::size_t built_in);
  void add_finding(const text::JsonCursor& declaration);
  void check_derived(const Finding& finding, expression::Ref recorded, expression::Ref derived,
                     const FindingSet& sources);

  std::vector<Finding> findings_;
  std::vector<Rules> rules_;
  std::vector<Check> checks_;
  expression::Program program_;
};

}  // namespace gynrisk::findings
