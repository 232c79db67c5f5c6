#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "findings/examination.hpp"
#include "scoring/censoring.hpp"
#include "scoring/interval.hpp"
#include "scoring/model.hpp"
#include "scoring/range.hpp"
#include "scoring/scores.hpp"

namespace gynrisk::scoring {

struct Share {
  const Outcome* outcome;
  double probability;

  bool operator==(const Share&) const = default;
};

/// A band's edge or a mark, as it stands for this patient.
struct Threshold {
  double at;
  const Band* band = nullptr;
  const Mark* mark = nullptr;
  bool reached = false;

  bool operator==(const Threshold&) const = default;
};

/// What a question's safeguards call for, whatever the model says.
struct Safeguard {
  Action action;
  /// False where it depends on a value that is known only by its limit.
  bool certain;
  std::string text;
  std::string basis;

  bool operator==(const Safeguard&) const = default;
};

/// One model's answer for one patient. It points into the model.
struct Result {
  const Model* model;
  Status status;
  std::optional<double> risk;
  std::optional<RiskInterval> interval;
  std::optional<double> score;
  const Band* band = nullptr;
  std::vector<Share> shares;
  std::vector<Threshold> thresholds;
  const Advice* advice = nullptr;
  std::vector<const Note*> notes;
  /// Why the band that the numbers give is withheld, if it is.
  std::string withheld;
  /// Where the true measure lies.
  Side side = Side::exact;
  std::optional<Safeguard> safeguard;
  /// The safeguard calls for more than the model does, so the result must reassure nobody.
  bool outranked = false;
  /// The band would reassure, but the interval reaches a worse one, or cannot be worked out yet.
  bool uncertain = false;

  FindingSet missing;
  std::optional<Range> range;
  /// The most serious of the exclusions that hold.
  const Exclusion* exclusion = nullptr;
  std::vector<findings::Problem> problems;

  /// The band; or the only one that is still possible; or the mildest, if all of them are worrying.
  [[nodiscard]] const Band* assured_band() const;
  [[nodiscard]] Level level() const;
  bool operator==(const Result&) const = default;
};

/// The edges of the model's bands and its marks, as they stand in one row.
std::vector<Threshold> thresholds_of(const Model& model, const Scores& scores, std::size_t row);

/// Which ranges the caller will show, since the search for one can take a millisecond.
enum class Ranges : std::uint8_t { all, worrying, none };

Result calculate(const Model& model, const findings::Examination& examination,
                 Ranges ranges = Ranges::all);

}  // namespace gynrisk::scoring
