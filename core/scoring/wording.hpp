#pragma once

#include <optional>
#include <string>

#include "scoring/contributions.hpp"
#include "scoring/result.hpp"
#include "scoring/tipping_points.hpp"

// How a result is put in words. Rounding can mislead, so it is done here and never in a front end.
namespace gynrisk::scoring {

/// A value of the model's measure, visibly on its own side of each of the result's thresholds.
std::string measure_text(const Result& result, double value);
/// `risk` is the one that is shown beside it.
std::string threshold_text(const Model& model, double at, double risk = expression::missing);

/// The measure, or its range; empty if there is neither.
std::string number_text(const Result& result);
/// The band that is assured, or the exclusion; empty if there is none.
std::string verdict_text(const Result& result);

/// "95% interval 5.6% to 14.1%". The result must have one.
std::string interval_text(const Result& result);
/// A sentence that names the thresholds that the interval spans; empty if it spans none.
std::string spans_text(const Model& model, const RiskInterval& interval,
                       std::span<const Threshold> thresholds);
inline constexpr std::string_view interval_scope =
    "The interval allows only for chance in the sample that the model was fitted to. It does not "
    "cover errors of measurement, the choice of model, or differences between hospitals.";

struct Frequency {
  /// How many of 100 icons to fill.
  int in_100;
  /// "About 12 in 100 women with these findings have a malignant tumour."
  std::string sentence;
};
std::optional<Frequency> frequency(const Result& result);

/// "×4.7" for the odds of a risk, "+1.68" for a score.
std::string effect_text(const Model& model, const Contribution& contribution);
/// "from 23 mm", "at 18 mm or less", or the option.
std::string change_text(const findings::Examination& examination, const TippingPoint& point);

}  // namespace gynrisk::scoring
