#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "assessment/question.hpp"
#include "findings/examination.hpp"
#include "scoring/result.hpp"

namespace gynrisk::assessment {

using Models = std::span<const scoring::Model* const>;

/// What a form holds.
struct Case {
  std::vector<findings::Entry> woman;
  /// The findings of each mass; one empty list where the question has no masses.
  std::vector<std::vector<findings::Entry>> masses;
  /// The finding that is being typed, if any.
  std::string unfinished;
};

enum class Origin : std::uint8_t {
  worked_out,
  /// Worked out while a finding that it reads was being typed.
  provisional,
  /// From the assessment before, since nothing within the model's reach has changed.
  carried_over,
};

struct Answer {
  scoring::Result result;
  const findings::Examination* examination;
  Origin origin = Origin::worked_out;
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

  /// An empty sheet where there is no such mass.
  [[nodiscard]] const Sheet& sheet(std::size_t mass) const;
};

inline constexpr std::size_t most_masses = 2;

/// `before` only saves work: the result is the same whatever it holds.
Assessment assess(const Question& question, Models models, const Case& given,
                  const Assessment& before = {});

}  // namespace gynrisk::assessment
