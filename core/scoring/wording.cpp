#include "scoring/wording.hpp"

#include <cmath>
#include <vector>

#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "threshold.hpp"

namespace gynrisk::scoring {

namespace {

using text::concat;

std::string score_text(const Model& model, double value, std::string_view digits) {
  return concat({model.score_signed && value > 0 ? "+" : "", digits, model.score_unit});
}

std::vector<double> edges_of(const Result& result) {
  std::vector<double> edges;
  edges.reserve(result.thresholds.size());
  for (const auto& threshold : result.thresholds) edges.push_back(threshold.at);
  return edges;
}

}  // namespace

std::string measure_text(const Result& result, double value) {
  const Model& model = *result.model;
  const auto edges = edges_of(result);
  if (!model.score) return text::percent(value, edges);
  return score_text(model, value, text::beside(value, model.score_decimals, edges));
}

std::string threshold_text(const Model& model, double at, double risk) {
  if (model.score) return score_text(model, at, text::plain(at));
  // One that was worked out from a fit is rounded, but not so far that it could meet the risk.
  const auto full = text::plain(100 * at);
  if (full.size() <= 7) return full + "%";
  return text::plain(100 * at, std::abs(risk - at) < 0.001 ? 6 : 3) + "%";
}

std::string number_text(const Result& result) {
  if (const auto measure = result.model->score ? result.score : result.risk)
    return measure_text(result, *measure);
  if (!result.range || !result.range->measure) return {};
  const auto low = measure_text(result, result.range->measure->first);
  const auto high = measure_text(result, result.range->measure->second);
  return low == high ? low : concat({low, " to ", high});
}

std::string verdict_text(const Result& result) {
  if (result.exclusion != nullptr) return result.exclusion->title;
  const Band* band = result.assured_band();
  if (band == nullptr) return {};
  return concat({band->label, result.range && result.range->bands.size() > 1 ? ", or worse" : "",
                 result.uncertain ? ", but uncertain" : ""});
}

std::string interval_text(const Result& result) {
  const auto edges = edges_of(result);
  return concat({"95% interval ", text::percent(result.interval->low, edges), " to ",
                 text::percent(result.interval->high, edges)});
}

std::string spans_text(const Model& model, const RiskInterval& interval,
                       std::span<const Threshold> thresholds) {
  std::string named;
  for (const auto& [at, band, mark, reached] : thresholds) {
    if (model.score || !interval.spans(at)) continue;
    const std::string_view label = band != nullptr ? band->label : mark->label;
    named += concat({named.empty() ? "" : " and ", threshold_text(model, at),
                     label.empty() ? "" : " (", label, label.empty() ? "" : ")"});
  }
  if (named.empty()) return {};
  return concat({"The interval spans ", named, ", so her risk could be on either side."});
}

std::optional<Frequency> frequency(const Result& result) {
  if (result.status != Status::ok || result.outranked) return std::nullopt;
  const auto say = [&](double icons, std::string_view about, double count) {
    return Frequency{static_cast<int>(icons),
                     concat({about, text::plain(count), " in 100 women ", result.model->group,
                             count == 1 ? " has " : " have ", result.model->event, "."})};
  };
  if (!result.risk) {
    if (result.band == nullptr || !result.band->risk_under) return std::nullopt;
    const double limit = round_for_threshold(100 * *result.band->risk_under);
    return say(std::ceil(limit) - 1, "Fewer than ", limit);
  }
  if (*result.risk < 0.01) return say(0, "Fewer than ", 1);
  if (*result.risk > 0.99) return say(99, "More than ", 99);
  const double count = std::round(100 * *result.risk);
  return say(count, "About ", count);
}

std::string effect_text(const Model& model, const Contribution& contribution) {
  const double effect = contribution.effect;
  if (model.score) return concat({effect > 0 ? "+" : "−", text::plain(std::abs(effect), 4)});
  const double one = 1;
  const double ratio = std::exp(std::abs(effect));
  return concat({effect > 0 ? "×" : "÷", text::beside(ratio, ratio < 10 ? 1 : 0, {&one, 1})});
}

std::string change_text(const findings::Examination& examination, const TippingPoint& point) {
  const auto& finding = examination.catalogue()[point.finding];
  auto value = finding.describe(point.value);
  if (!finding.options.empty()) return value;
  return point.value > examination.value(point.finding) ? concat({"from ", value})
                                                        : concat({"at ", value, " or less"});
}

}  // namespace gynrisk::scoring
