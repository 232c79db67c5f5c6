#include "studies/regression/nomogram_scales.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <ranges>

#include "error.hpp"
#include "stats/estimate.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "threshold.hpp"

namespace gynrisk::regression_study {
namespace {

using expression::is_missing;
using findings::Finding;
using text::concat;

/// The usual range, or else the possible one; failing both, one round the reference.
stats::Interval range_of(const Finding& finding) {
  const findings::Limits none;
  const double reach = std::max(1.0, std::abs(finding.reference));
  double low = std::max(finding.usual.lowest, finding.possible.lowest);
  double high = std::min({finding.usual.highest, finding.possible.highest, finding.cap});
  if (finding.possible.lowest_excluded && low == finding.possible.lowest) low += finding.step;
  if (low == none.lowest) low = std::min(finding.reference, high) - reach;
  if (high == none.highest) high = std::max(finding.reference, low) + reach;
  return {low, std::max(low, high)};
}

void mark_steps(std::vector<double> edges, auto effect, Scale& scale) {
  std::ranges::sort(edges);
  edges.erase(std::ranges::unique(edges).begin(), edges.end());
  const auto above = [](double edge) { return std::nextafter(edge, INFINITY); };
  const auto add = [&](double value, std::string mark) {
    scale.effect.values.push_back(value);
    scale.marks.push_back(std::move(mark));
  };
  const double under = std::nextafter(edges[0], -INFINITY);
  add(under, concat({effect(under) == effect(edges[0]) ? "≤ " : "< ", text::plain(edges[0])}));
  for (const double edge : edges)
    add(above(edge),
        concat({effect(edge) == effect(above(edge)) ? "≥ " : "> ", text::plain(edge)}));
}

/// A curve may turn between two marks. Its lowest and highest points get marks of their own, or a
/// patient there would be off the scale.
void add_turns(std::vector<double>& values, auto effect) {
  auto finer = values;
  for (std::size_t at = 1; at < values.size(); ++at)
    std::ranges::copy(stats::round_values(values[at - 1], values[at], 32),
                      std::back_inserter(finer));
  const auto effects = finer | std::views::transform(effect) | std::ranges::to<std::vector>();
  for (const auto extreme :
       {std::ranges::min_element(effects), std::ranges::max_element(effects)}) {
    const double value = finer[extreme - effects.begin()];
    if (!std::ranges::contains(values, value))
      values.insert(std::ranges::upper_bound(values, value), value);
  }
}

void mark_range(const Finding& finding, double entered, auto effect, Scale& scale) {
  auto [low, high] = range_of(finding);
  if (!is_missing(entered))
    std::tie(low, high) = std::pair(std::min(low, entered), std::max(high, entered));
  // Beyond a cap nothing changes, so the scale ends there.
  double start = high;
  for (double under = low; start - under > 1e-14 * (high - low);) {
    const double middle = (under + start) / 2;
    if (middle == under || middle == start) break;
    (effect(middle) == effect(high) ? start : under) = middle;
  }
  const bool capped = high - start > 1e-6 * (high - low);
  if (capped) high = std::max(low, round_for_threshold(start));

  auto& values = scale.effect.values = stats::round_values(low, high, 8);
  const auto off_centre = [&](double value) {
    return std::abs(effect(value) - (effect(low) + effect(high)) / 2);
  };
  if (low > 0 && high > 30 * low &&
      off_centre(std::sqrt(low * high)) < off_centre((low + high) / 2)) {
    values = {low};
    for (auto power = int(std::floor(std::log10(low))); std::pow(10, power) < high; ++power) {
      for (const double value : {1, 2, 5})
        values.push_back(round_for_threshold(value * std::pow(10, power)));
    }
    std::erase_if(values, [&](double value) { return value <= low || value >= high; });
    values.insert(values.begin(), low);
    values.push_back(high);
  }
  add_turns(values, effect);
  const bool whole = finding.kind == findings::Kind::integer;
  std::erase_if(values, [&](double value) {
    const bool is_end = value == low || value == high;
    return value != std::floor(value) && (whole || (finding.step >= 1 && !is_end));
  });
  for (const double value : values)
    scale.marks.push_back(concat({capped && value == high ? "≥ " : "", brief(value)}));
}

}  // namespace

void no_nomogram(const scoring::Model& model) {
  throw Error("no_nomogram",
              concat({model.name,
                      " has no nomogram: its result is not one sum of its findings’ effects."}));
}

std::string brief(double value) { return text::plain(value, 4); }

Scale finding_scale(const scoring::Model& model, const findings::Examination& examination,
                    const Probe& probe, const Strand& strand) {
  const auto& catalogue = *model.catalogue;
  const std::vector<std::size_t> inputs(strand.inputs.begin(), strand.inputs.end());
  if (inputs.size() > 4) no_nomogram(model);
  const auto own =
      *std::ranges::min_element(inputs, {}, [&](auto at) { return catalogue[at].options.size(); });
  const auto& finding = catalogue[own];
  const auto effect = [&](double value) { return probe.with(own, value).sum(strand.addends); };

  Scale scale{.label = finding.label, .entered = examination.describe(own)};
  if (!finding.units.empty()) scale.label += concat({" (", finding.units[0].spellings[0], ")"});
  for (const auto at : inputs) {
    if (at != own)
      scale.label += concat(
          {", if ", catalogue[at].label, " is ", catalogue[at].describe(probe.value(at), 4)});
  }
  auto edges = model.program.thresholds_of(model.program.find_input(own).value_or(0))
                   .value_or(std::vector<double>());
  // Drops thresholds that do not change the effect, such as those of cautions or the population.
  std::erase_if(edges, [&](double edge) {
    return effect(std::nextafter(edge, -INFINITY)) == effect(std::nextafter(edge, INFINITY));
  });
  for (const auto& option : finding.options) {
    scale.effect.values.push_back(option.value);
    scale.marks.push_back(option.label);
  }
  if (finding.options.empty() && !edges.empty())
    mark_steps(edges, effect, scale);
  else if (finding.options.empty())
    mark_range(finding, examination.value(own), effect, scale);
  for (const double value : scale.effect.values) scale.effect.log_odds.push_back(effect(value));
  return scale;
}

Scale inner_scale(const scoring::Model& model, Probe probe, const Strand& strand, std::string label,
                  bool complete) {
  const auto& product = model.program.nodes()[strand.addends[0]];
  const Refs inner{product.operands[1]};
  const double coefficient = probe.sum({product.operands[0]});
  const double entered = probe.sum(inner);
  for (const auto at : strand.inputs) probe = probe.with(at, model.references[at]);
  const double centre = probe.sum(inner);
  double down = 0;
  double up = 0;
  for (const auto at : strand.inputs) {
    const auto [low, high] = range_of((*model.catalogue)[at]);
    const auto [least, most] = std::ranges::minmax(
        {centre, probe.with(at, low).sum(inner), probe.with(at, high).sum(inner)});
    down = std::hypot(down, centre - least);
    up = std::hypot(up, most - centre);
  }
  const double within = complete ? entered : centre;
  Scale scale{.label = std::move(label), .entered = complete ? text::fixed(entered, 2) : ""};
  scale.effect.values = stats::round_values(std::floor(2 * std::min(centre - down, within)) / 2,
                                            std::ceil(2 * std::max(centre + up, within)) / 2, 8);
  for (const double value : scale.effect.values) {
    scale.effect.log_odds.push_back(coefficient * value);
    scale.marks.push_back(brief(value));
  }
  return scale;
}

}  // namespace gynrisk::regression_study
