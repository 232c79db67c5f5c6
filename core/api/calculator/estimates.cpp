#include "api/calculator/estimates.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "assessment/estimates.hpp"
#include "text/numbers.hpp"

namespace gynrisk::calculator {
namespace {

using text::Json;

double probability_at(const text::JsonCursor& place) {
  const double value = place.number();
  if (!(value >= 0 && value <= 1)) place.refuse("must be between 0 and 1");
  return value;
}

Json name_of(assessment::Gap gap) {
  constexpr std::array names{"lower", "close", "higher"};
  return names[std::to_underlying(gap)];
}

Json json_of(double odds_ratio) {
  const double factor = std::max(odds_ratio, 1 / odds_ratio);
  const double close = 2;
  Json made;
  made.set("odds_ratio", odds_ratio);
  made.set("gap", name_of(assessment::gap_of(odds_ratio)));
  made.set("factor", text::beside(factor, factor < 10 ? 1 : 0, {&close, 1}));
  return made;
}

}  // namespace

Json compare_estimates(const text::JsonCursor& request) {
  const auto items = request["estimates"].items();
  if (items.empty()) request["estimates"].refuse("is missing");
  std::vector<assessment::Estimate> estimates(items.size());
  Json each;
  for (std::size_t at = 0; at < items.size(); ++at) {
    const auto& item = items[at];
    estimates[at] = {probability_at(item["estimate"]), probability_at(item["risk"])};
    Json straddles;
    for (const auto& threshold : item["thresholds"].items())
      straddles.push(assessment::straddles(estimates[at], threshold.number()));
    each.push(json_of(assessment::odds_ratio(estimates[at])).set("straddles", straddles));
  }
  const auto calibration = assessment::calibration_of(estimates);
  Json made = json_of(calibration.odds_ratio);
  made.set("each", each);
  if (calibration.slope)
    made.set("slope", *calibration.slope).set("spread", name_of(calibration.spread));
  return made;
}

}  // namespace gynrisk::calculator
