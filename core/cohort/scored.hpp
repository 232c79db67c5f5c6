#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "cohort/cohort.hpp"
#include "scoring/interval.hpp"
#include "scoring/model.hpp"
#include "scoring/scores.hpp"

namespace gynrisk::cohort {

/// Told the fraction of some long work that is done.
using Progress = std::function<void(double fraction)>;

/// Why a row has no result. The first entry in a list of reasons means that the row has one.
struct Reason {
  scoring::Status status = scoring::Status::ok;
  std::string text;
  /// The row has an unreadable or contradictory value.
  bool faulty = false;

  bool operator==(const Reason&) const = default;
};

/// One model on every row. A number is missing where the model gives none; a list is empty if the
/// model never does.
struct Scored {
  static constexpr std::uint8_t no_band = 255;

  const scoring::Model* model;
  std::vector<double> risks;
  /// Empty without add_caveats.
  std::vector<scoring::RiskInterval> intervals;
  std::vector<double> scores;
  /// One list for each of the model's outcomes.
  std::vector<std::vector<double>> probabilities;
  std::vector<std::uint8_t> bands;
  /// For each row, a position in `reasons`.
  std::vector<std::uint16_t> why;
  std::vector<Reason> reasons{{}};
  /// For each row, a position in `caveat_texts`; empty without add_caveats.
  std::vector<std::uint16_t> caveats;
  std::vector<std::string> caveat_texts{""};

  /// Why a row has no result, or what must be read with its result.
  [[nodiscard]] std::string_view reason_for(std::size_t row) const {
    return why[row] != 0 || caveats.empty() ? reasons[why[row]].text : caveat_texts[caveats[row]];
  }
};

/// Throws Error `ambiguous_column` if a finding that matters could be either of two columns.
std::vector<Scored> score(const Cohort& cohort, std::span<const scoring::Model* const> models,
                          const Progress& progress);

/// The models for which the table has enough findings to give some row a result.
std::vector<const scoring::Model*> scorable(const Cohort& cohort,
                                            std::vector<const scoring::Model*> models);

/// What a model lacks in the first row.
findings::FindingSet lacking(const Cohort& cohort, const scoring::Model& model);

/// Calls `visit(first row, resolved)` for each block of rows, until it returns false.
void for_each_block(const Cohort& cohort, const Recorded& recorded,
                    const std::function<bool(std::size_t, const findings::Resolved&)>& visit);

}  // namespace gynrisk::cohort
