#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cohort/cohort.hpp"
#include "cohort/scored.hpp"
#include "stats/discrimination/roc.hpp"

namespace gynrisk::cohort {

/// What a test says of a patient.
enum class Call : std::uint8_t { negative, positive, inconclusive };

/// What is asked of one model, column of risks or marker.
struct PredictorChoice {
  enum class Kind : std::uint8_t { model, risk, marker };

  Kind kind;
  /// A model's id, or a header.
  std::string name;
  /// Whether a low value indicates the event.
  bool low = false;
  bool percent = false;
  /// Whether the predictor was fitted to these rows, so that its performance is apparent.
  bool apparent = false;
  std::vector<double> cut_offs;
  /// The bands that count as positive, in place of those of intermediate level and above.
  std::vector<std::string> positive;
  /// The cut-offs were chosen by looking at these rows.
  bool cut_off_apparent = false;
  /// The version that a model must have; empty for any.
  std::string version;
};

/// Anything that can be validated, on the rows that have both it and an outcome.
struct Predictor {
  PredictorChoice choice;
  std::string label;
  /// `scored` is present for a model, and `column` for a column.
  std::optional<Scored> scored;
  std::optional<std::size_t> column;
  Readings readings;

  /// The cohort's rows that are used. `outcomes`, `scores` and `calls` have one entry for each.
  std::vector<std::uint32_t> rows;
  std::vector<std::uint8_t> outcomes;
  /// Rising with the event: a low marker is negated.
  std::vector<double> scores;
  /// By the model's own bands; empty if it has none that can be called positive.
  std::vector<Call> calls;
  std::vector<std::string> positive_bands;
  /// The lowest positive score, if the positive bands are all scores from one fixed value upwards.
  std::optional<double> positive_from;
  /// Absent unless both outcomes occur.
  std::optional<stats::Roc> roc;

  /// Whether the scores are probabilities of the event, and whether they only order categories.
  bool is_risk = false;
  bool is_ordinal = false;
  /// Rows that a model of risk calls low without a number. They rank as a risk of 0.
  std::size_t without_number = 0;
  /// The share of its rows to which the model's file shows it to have been fitted.
  double share_fitted = 0;
  /// Why the other rows were not used.
  std::vector<std::pair<std::string, Tally>> left_out;
  /// How many of those have an unreadable or contradictory value.
  std::uint32_t faulty = 0;

  /// Between the user's scale and that of `scores`, either way.
  [[nodiscard]] double oriented(double value) const { return choice.low ? 0 - value : value; }
};

/// A risk that only carries a pre-test probability through a likelihood ratio predicts nothing.
bool gives_own_risk(const scoring::Model& model);

Predictor model_predictor(const Cohort& cohort, PredictorChoice choice, Scored scored);

/// Throws Error `not_a_risk` if a column of risks strays outside 0 to 1. `completed` stands in for
/// the column's own readings, once its gaps have been imputed.
Predictor column_predictor(const Cohort& cohort, PredictorChoice choice,
                           std::optional<Readings> completed = {});

/// The labels of a model's bands, in the order in which a model without a number is ranked from 1.
std::vector<std::string> bands_by_rank(const scoring::Model& model);

/// Nothing unless both outcomes occur.
std::optional<stats::Roc> roc_if_possible(stats::Values scores, stats::Outcomes outcomes);

}  // namespace gynrisk::cohort
