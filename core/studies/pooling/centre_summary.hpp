#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "stats/fitting/logistic.hpp"
#include "studies/pooling/protocol.hpp"
#include "studies/validation/sample.hpp"

// What one centre contributes to a pool. docs/pooling.md describes its file. A count that is absent
// was withheld.
namespace gynrisk::pooling {

/// For the patients without the event, then those with it.
template <class T>
using ByOutcome = std::array<T, 2>;

struct Positives {
  /// With imputation, the mean over the tables, rounded.
  std::uint32_t count = 0;
  /// How much the imputations add to the variance of its share, as a factor.
  double inflation = 1;
};

/// One predictor on a centre's rows, or on one of its subgroups.
struct Figures {
  ByOutcome<std::optional<std::uint32_t>> patients{0, 0};
  /// At each of the predictor's cut-offs; for a subgroup, at the first.
  std::vector<ByOutcome<std::optional<Positives>>> positives;
  std::optional<stats::Estimate> auc;
  /// The sum of the risks.
  std::optional<double> expected;
  std::optional<stats::Estimate> observed_expected;
  std::optional<stats::Estimate> in_the_large;
  std::optional<stats::Estimate> slope;
  bool auc_withheld = false;
  bool calibration_withheld = false;
};

struct CutOff {
  validation::Rule::Basis basis;
  /// On the predictor's own scale; absent where the model's bands have no one edge.
  std::optional<double> value;
  std::vector<std::string> bands;
  /// The decision thresholds at which it says who is treated.
  std::vector<double> thresholds;
};

struct SubgroupFigures {
  bool withheld = false;
  std::vector<std::pair<std::string, Figures>> levels;
};

struct PredictorSummary {
  std::string label;
  bool is_risk = false;
  bool apparent = false;
  /// A few of its rows were left out, to hide a small difference from another predictor's.
  bool trimmed = false;
  /// None if the centre does not record it.
  std::vector<CutOff> cut_offs;
  Figures figures;
  /// The calibration line, and the spline at the protocol's knots.
  std::optional<stats::LogisticModel> line;
  std::optional<stats::LogisticModel> curve;
  /// Round risks with five patients or more at or beyond each, between which a curve is drawn.
  std::optional<stats::Interval> range;
  std::optional<unsigned> outcomes_in_risk;
  /// One for each of the protocol's.
  std::vector<SubgroupFigures> subgroups;
};

struct CentreSummary {
  std::string centre;
  std::string date;
  bool synthetic = false;
  /// The codes of those cautions that a coordinator should know of.
  std::vector<std::string> cautions;
  /// The patients with an outcome, and those of them with an imputed value.
  std::optional<ByOutcome<std::uint32_t>> patients;
  std::optional<ByOutcome<std::uint32_t>> incomplete;
  /// One for each of the protocol's.
  std::vector<PredictorSummary> predictors;

  [[nodiscard]] bool is_case_control() const {
    return std::ranges::contains(cautions, "case_control");
  }
};

/// The summaries of several centres under one protocol.
struct Multicentre {
  Protocol protocol;
  std::vector<CentreSummary> centres;
};

}  // namespace gynrisk::pooling
