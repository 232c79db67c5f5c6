#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "assessment/question.hpp"
#include "findings/examination.hpp"
#include "scoring/result.hpp"

namespace gynrisk::assessment {

/// What a form holds.
struct Case {
  std::vector<findings::Entry> woman;
  /// The findings of each mass; one empty list where the question has no masses.
  std::vector<std::vector<findings::Entry>> masses;
  /// The finding that is being typed, if any.
  std::string unfinished;
};

struct Answer {
  scoring::Result result;
  const findings::Examination* examination;
  /// It depends on the unfinished finding, so the result holds numbers at most, and no verdict.
  bool unfinished = false;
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

  bool operator==(const Field&) const = default;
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
};

struct Assessment {
  std::vector<Sheet> sheets;
  std::size_t worst = 0;
};

inline constexpr std::size_t most_masses = 2;

Assessment assess(const Question& question, std::span<const scoring::Model* const> models,
                  const Case& given);

}  // namespace gynrisk::assessment
