#pragma once

#include <cmath>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "cohort/predictor.hpp"
#include "stats/discrimination/diagnostic_accuracy.hpp"

namespace gynrisk::validation {

/// One predictor's results on some rows of one table, which may be a completed one. The lists are
/// as a Predictor's, and either view a Predictor or belong to `storage`.
struct Sample {
  std::span<const std::uint32_t> rows;
  stats::Outcomes outcomes;
  stats::Values scores;
  std::span<const cohort::Call> calls;
  /// Null unless both outcomes occur.
  const stats::Roc* roc = nullptr;
  /// By the cohort's row. Null for a column, and where the lists above say all that is needed.
  const cohort::Scored* scored = nullptr;
  /// Whether some of a risk model's results are only a category, which ranks as a risk of 0.
  bool has_unstated = false;
  std::shared_ptr<const void> storage;

  [[nodiscard]] bool is_stated(std::size_t at) const {
    return !has_unstated || !std::isnan(scored->risks[rows[at]]);
  }
};

/// It keeps views of the predictor.
Sample sample_of(const cohort::Predictor& predictor);
/// These of its rows, which must be rising; any that it lacks are passed over.
Sample part_of(const Sample& sample, std::span<const std::uint32_t> rows);
/// The same for a predictor that will not outlive the sample. It keeps only what is read later.
Sample owned_part_of(cohort::Predictor predictor, std::span<const std::uint32_t> rows);

/// What makes a result positive.
struct Rule {
  /// `conclusive` is the model's own bands without its inconclusive results, `clinical` a marker's
  /// usual cut-off, and `threshold` a decision threshold. `observed` is a score in the data.
  enum class Basis : std::uint8_t {
    published,
    conclusive,
    chosen,
    clinical,
    threshold,
    youden,
    observed
  };

  Basis basis;
  /// On the scale of the scores. Absent where the model's own bands decide.
  std::optional<double> cut_off;
  bool apparent = false;
};

std::string_view name_of(Rule::Basis basis);

/// 1 for each of the sample's rows that is positive. An inconclusive result is, since it too leads
/// to referral.
std::vector<std::uint8_t> positives(const Sample& sample, const Rule& rule);
stats::TwoByTwo two_by_two(const Sample& sample, const Rule& rule);

}  // namespace gynrisk::validation
