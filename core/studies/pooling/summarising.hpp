#pragma once

#include <string>
#include <vector>

#include "studies/pooling/centre_summary.hpp"
#include "studies/pooling/protocol_in_table.hpp"
#include "studies/validation/evaluation.hpp"

namespace gynrisk::pooling {

/// A summary that leaves its hospital has its small counts withheld. One that stays has not.
enum class Audience : std::uint8_t { same_table, coordinator };

struct Summarised {
  CentreSummary summary;
  /// For the hospital alone: how many rows of each predictor were left out to hide a difference.
  std::vector<std::size_t> trimmed_rows;
};

/// The evaluation's predictors must be the protocol's, without those that the table lacks.
Summarised summarise(const validation::Evaluation& evaluation, const ProtocolInTable& protocol,
                     Audience audience);

/// Each value of the plan's column of centres, summarised as that centre would summarise its own
/// rows. Rows without a centre are in none.
Multicentre centres_in_table(const validation::PreparedValidation& study,
                             const ProtocolInTable& protocol, const cohort::Progress& progress);

}  // namespace gynrisk::pooling
