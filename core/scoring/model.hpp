#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "expression/program.hpp"
#include "findings/catalogue.hpp"
#include "scoring/action.hpp"
#include "scoring/linear_step.hpp"

namespace gynrisk::scoring {

using expression::Ref;
using findings::FindingSet;
using findings::Statement;

/// How worrying a result is. It lets models with different bands be compared.
enum class Level : std::uint8_t { none, low, intermediate, high, urgent };

inline std::string_view name_of(Level level) {
  constexpr std::array names{"none", "low", "intermediate", "high", "urgent"};
  return names[std::to_underlying(level)];
}

struct Band {
  std::string id;
  std::string label;
  Level level = Level::none;
  /// Its lower edge, where the bands divide the score or the risk.
  std::optional<Ref> from;
  /// All that is known of the risk, where the band comes with no number.
  std::optional<double> risk_under;
  /// What it means, in lay words; empty if the file has none.
  std::string patient;
};

/// A threshold that is shown without being a band's edge.
struct Mark {
  Ref at;
  std::string label;
};

struct Outcome {
  std::string id;
  std::string label;
  Ref probability;
  std::optional<double> baseline;
};

/// Patients for whom the model gives no number.
struct Exclusion {
  Statement statement;
  std::string title;
  Level level = Level::none;
  /// Whether the model waits for the findings that it needs to decide.
  bool required = false;
  /// Whether it asks for them, and gives its numbers meanwhile.
  bool asked = false;
  /// What she needs, where no other model applies to her either.
  Action action = Action::review;
};

struct Advice {
  std::string text;
  /// The row taken at each level of the file's advice.
  std::vector<std::size_t> path;
  std::optional<Action> action;
  /// The same in lay words; empty if the file has none.
  std::string patient;
  /// The soonest that it asks for another scan.
  std::optional<double> scan_in_months;
};

struct Note : Statement {
  /// It is left out where a safeguard outranks the model.
  bool reassuring = false;
};

/// A model's program combined with its catalogue's, for searching over unknown findings. Its inputs
/// are each finding's recorded value, followed by the value that each may yet be given.
struct JoinedProgram {
  expression::Program program;
  /// The nodes of `program`, indexed by node of the model's program and by finding.
  std::vector<Ref> of_model;
  std::vector<Ref> of_finding;
  std::vector<Ref> contradictions;
};

struct NetworkStep;

/// What a model file computes, as nodes of a program whose inputs are the findings.
struct Computation {
  bool illustrative = false;
  /// Whether a unit fitted, recalibrated or typed it in.
  bool local = false;
  /// Whether it, or a model inside it, was typed in and agrees with no worked example.
  bool unchecked = false;
  /// The question whose exclusions and safeguards it is under; empty if there is none.
  std::string question;
  std::optional<Ref> risk;
  std::optional<Ref> score;
  /// Positions in `bands` and `advice`.
  std::optional<Ref> band;
  std::optional<Ref> advised;
  /// The advice's action, where every row of it names one.
  std::optional<Ref> action;

  std::vector<Outcome> outcomes;
  std::vector<Band> bands;
  std::vector<Mark> marks;
  std::vector<Advice> advice;
  std::vector<Exclusion> exclusions;
  std::vector<Statement> cautions;
  std::vector<Note> notes;
  /// The lines of rules, for explanations.
  std::vector<Statement> reasons;
  std::vector<std::shared_ptr<NetworkStep>> networks;
  /// The steps with a covariance from which the risk may come.
  std::vector<std::shared_ptr<Fit>> fits;

  /// The number that is shown and banded: the score, or else the risk.
  [[nodiscard]] std::optional<Ref> measure() const { return score ? score : risk; }
};

/// A model file, compiled.
struct Model : Computation {
  std::string id;
  std::string name;
  std::string source;
  /// "About 12 in 100 women <group> have <event>."
  std::string event;
  std::string group;
  int score_decimals = 0;
  std::string score_unit;
  bool score_signed = false;
  /// For each finding of the catalogue, what an explanation compares it with.
  std::vector<double> references;

  std::shared_ptr<const findings::Catalogue> catalogue;
  expression::Program program;
  /// No if an exclusion holds; missing while a required one is undecided.
  Ref eligible = 0;
  /// The findings that it reads, with those from which they are derived.
  FindingSet sources;
  /// `sources`, plus the findings that can imply them. A fault in any leaves the model without a
  /// number.
  FindingSet influences;
  /// The contradictions among its influences, as nodes of the catalogue's program.
  std::vector<Ref> contradictions;
  /// The nodes that its conclusions rest on, in its own program and in the catalogue's.
  std::vector<Ref> decisive;
  std::vector<Ref> decisive_in_catalogue;
  /// By finding, the values that a range tries; see answers_to.
  std::vector<std::vector<double>> answers;
  /// Made when it is first needed; see Possibilities.
  mutable std::optional<JoinedProgram> joined;

  /// The nodes that must all have values for a result to be complete.
  [[nodiscard]] std::vector<Ref> conclusions() const {
    std::vector<Ref> nodes{eligible};
    for (const auto node : {risk, score, band, advised}) {
      if (node) nodes.push_back(*node);
    }
    for (const auto& exclusion : exclusions) {
      if (exclusion.asked) nodes.push_back(exclusion.statement.when);
    }
    return nodes;
  }

  /// `sources` or `influences`, for some of its nodes.
  [[nodiscard]] FindingSet behind(std::span<const Ref> nodes,
                                  FindingSet findings::Rules::* set) const {
    FindingSet all;
    for (const auto finding : program.inputs_of(nodes)) all.add(catalogue->rules(finding).*set);
    return all;
  }
};

}  // namespace gynrisk::scoring
