#pragma once

#include <string>
#include <vector>

#include "assessment/question.hpp"
#include "scoring/possibilities.hpp"

namespace gynrisk::assessment {

/// What a pathway can still call for, over every way of filling in the blanks, of correcting what
/// is faulty or half typed, and of going beyond a limit. It keeps views of its arguments.
class Outlook {
 public:
  /// One set of assumptions about blank settings and blood tests. The most serious scenario counts.
  struct Scenario {
    scoring::Possibilities possibilities;
    /// The blood tests are left out, so a model that needs them says nothing.
    bool without_tests;
    /// The action that is certain in this scenario, computed on first use.
    std::optional<Action> least;
  };

  enum class Counts : std::uint8_t { never, perhaps, certainly };

  struct Options {
    /// The finding that is being typed.
    std::string_view unfinished;
    /// Whether what she would need without her blood tests counts as well.
    Counts without_tests = Counts::never;
    /// Blank yes-or-no findings that are to be read as no.
    std::span<const std::string> absent;
  };

  Outlook(const Question& question, const Pathway& pathway,
          const findings::Examination& examination, const Options& options);

  /// The action that is already certain.
  Action least() { return *deciding().least; }
  /// The first scenario that gives the action `least()`.
  const Scenario& deciding();
  /// The unit's settings that are blank, where the answer to them decides the action.
  std::vector<std::size_t> deciding_settings();

  bool certainly_holds(const Rule& rule);
  /// Whether the condition may turn out to hold.
  bool may_hold(Ref condition);
  /// The findings that would decide the condition, limited to those that a form asks for.
  [[nodiscard]] scoring::FindingSet awaited(Ref condition) const;

 private:
  [[nodiscard]] scoring::Knowledge knowledge(const Question& question, const Options& options);
  void add_scenarios(scoring::Knowledge known, std::size_t setting, bool without_tests);

  const Pathway* pathway_;
  const findings::Examination* examination_;
  /// The findings without a reliable value.
  scoring::FindingSet unsure_;
  std::vector<std::size_t> blank_settings_;
  std::vector<Scenario> scenarios_;
};

}  // namespace gynrisk::assessment
