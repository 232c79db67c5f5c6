#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cohort/cohort.hpp"
#include "scoring/model.hpp"

namespace gynrisk::cohort {

/// Something that the reader of a result must know first. It quotes no patient's measurement.
struct Caution {
  std::string code;
  std::string message;
  /// The labels of the predictors of which it is true, if it is not of the whole table.
  std::vector<std::string> predictors;
};

/// Scoring needs no outcome, and may score each of a woman's masses.
enum class Purpose : std::uint8_t { scoring, analysis };

/// Checks a cohort before any result is given. It is shown every column that the result rests on,
/// and gives the questions that the user must answer first and the cautions to show with the
/// result.
class Gate {
 public:
  Gate(const Cohort& cohort, Purpose purpose) : cohort_(&cohort), purpose_(purpose) {}

  Gate& read(std::size_t column, const Remarks& remarks);
  /// The columns behind some findings, or behind some models.
  Gate& read(const Recorded& recorded, const findings::FindingSet& used);
  Gate& read(std::span<const scoring::Model* const> models);
  /// A value that the user named, and that no row has.
  Gate& note(AbsentValue absent);
  /// Notes the rows that have every value, so as to warn if missing values go with the outcome.
  Gate& note_complete(std::span<const std::uint32_t> rows);

  [[nodiscard]] std::vector<Question> questions() const;
  /// Throws the first question as Error `repeated_id`, `undecided_outcome` or `unlikely_scale`.
  void require_answers() const;
  [[nodiscard]] std::vector<Caution> cautions() const;
  /// By column, in the table's order.
  [[nodiscard]] const std::map<std::size_t, Remarks>& remarks() const { return remarks_; }

 private:
  const Cohort* cohort_;
  Purpose purpose_;
  std::map<std::size_t, Remarks> remarks_;
  std::vector<Question> doubts_;
  std::vector<AbsentValue> absent_;
  std::optional<Tally> complete_;
};

/// Throws Error `invalid_recipe` unless an event is named, and `unknown_value` if no row has it.
void require_outcome(const Cohort& cohort);

/// A caution if the rows that were not used differ in outcome from the others (Fisher's p < 0.05).
/// `lacking` is what they lack: "no result".
std::optional<Caution> uneven_loss(const Tally& all, const Tally& used, std::string_view lacking);

}  // namespace gynrisk::cohort
