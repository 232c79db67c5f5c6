#include "studies/regression/nomogram.hpp"

#include <algorithm>
#include <cmath>

#include "scoring/scores.hpp"
#include "stats/regression/nomogram.hpp"
#include "studies/regression/nomogram_sum.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::regression_study {
namespace {

using expression::is_missing;
using expression::Op;
using expression::Ref;
using text::concat;
using text::Json;

std::vector<Strand> strands_of(const expression::Program& program, Ref sum, Refs& constants) {
  std::vector<Strand> all;
  for (Refs waiting{sum}; !waiting.empty();) {
    const Ref node = waiting.back();
    waiting.pop_back();
    if (const auto& found = program.nodes()[node]; found.op == Op::add) {
      waiting.insert(waiting.end(), {found.operands[1], found.operands[0]});
      continue;
    }
    Strand own{{node}};
    for (const auto input : program.inputs_of(own.addends)) own.inputs.add(input);
    if (own.inputs.empty()) {
      constants.push_back(node);
      continue;
    }
    std::erase_if(all, [&](const Strand& other) {
      if (!other.inputs.meets(own.inputs)) return false;
      own.addends.insert(own.addends.end(), other.addends.begin(), other.addends.end());
      own.inputs.add(other.inputs);
      return true;
    });
    all.push_back(std::move(own));
  }
  return all;
}

Json mark_json(std::string_view label, double points) {
  return Json().set("label", label).set("points", points);
}

Json outcome_marks(const stats::Nomogram& made, Reading reading) {
  Json marks;
  if (reading == Reading::risk)
    return Json::list(made.risks, [](auto mark) {
      return mark_json(brief(100 * mark.value) + "%", mark.points);
    });
  const double zero = made.log_odds_at_zero;
  const double top = zero + made.greatest_total * made.log_odds_per_point;
  const auto add = [&](double value, double sum) {
    if (sum >= zero - 1e-9 && sum <= top)
      marks.push(mark_json(brief(value), (sum - zero) / made.log_odds_per_point));
  };
  if (reading == Reading::score) {
    for (const double value : stats::round_values(zero, top, 8)) add(value, value);
    return marks;
  }
  // Beyond a thousand to one, an outcome is as good as certain.
  const auto [least, most] = reading == Reading::outcome_odds ? std::pair(-3, 3) : std::pair(-6, 9);
  for (int power = least; power <= most; ++power) {
    const double value = std::pow(10, power);
    add(value, std::log(value));
    if (power < most) add(3 * value, std::log(3 * value));
  }
  return marks;
}

std::string reading_label(const scoring::Model& model, const Sum& sum) {
  if (sum.reading == Reading::outcome_odds)
    return concat({"Odds of ", model.outcomes[sum.outcome].label, " against ",
                   model.outcomes[sum.reference].label});
  if (sum.reading == Reading::relative_odds) return "Relative odds";
  return sum.reading == Reading::risk ? "Risk" : "Score";
}

/// The outcomes of a multinomial model that have a nomogram.
Json outcomes_json(const scoring::Model& model, const Sum& sum) {
  Json list;
  for (std::size_t at = 0; sum.reading == Reading::outcome_odds && at < model.outcomes.size();
       ++at) {
    if (at != sum.reference)
      list.push(Json()
                    .set("outcome", model.outcomes[at].id)
                    .set("label", model.outcomes[at].label)
                    .set("drawn", Json::flag(at == sum.outcome)));
  }
  return list;
}

}  // namespace

Json nomogram_of(const scoring::Model& model, const findings::Examination& examination,
                 std::string_view outcome) {
  const auto& program = model.program;
  const Probe probe(model, examination);
  const Sum sum = sum_of(model, examination, outcome);

  Refs constants;
  std::vector<Scale> scales;
  std::optional<std::size_t> inner_axis;
  std::vector<stats::Effect> effects;
  for (const auto& strand : strands_of(program, sum.node, constants)) {
    const bool complete = std::ranges::none_of(
        strand.inputs, [&](auto at) { return is_missing(examination.value(at)); });
    const auto& first = program.nodes()[strand.addends[0]];
    const bool is_inner =
        !sum.inner.empty() && strand.addends.size() == 1 && first.op == Op::multiply &&
        program.nodes()[first.operands[0]].op == Op::constant &&
        program.nodes()[first.operands[1]].op == Op::add &&
        program.nodes()[program.nodes()[first.operands[1]].operands[1]].op == Op::multiply;
    auto scale = is_inner ? inner_scale(model, probe, strand, sum.inner, complete)
                          : finding_scale(model, examination, probe, strand);
    if (!std::ranges::all_of(scale.effect.log_odds,
                             [](double effect) { return std::isfinite(effect); }))
      no_nomogram(model);
    for (double& effect : scale.effect.log_odds) effect *= sum.slope;
    if (complete) scale.adds = sum.slope * probe.sum(strand.addends);
    if (is_inner) inner_axis = scales.size();
    effects.push_back(scale.effect);
    scales.push_back(std::move(scale));
  }
  const auto varies = [](const auto& one) {
    return std::ranges::min(one.log_odds) < std::ranges::max(one.log_odds);
  };
  if (std::ranges::none_of(effects, varies)) no_nomogram(model);
  const stats::Nomogram made(effects, sum.offset + sum.slope * probe.sum(constants));

  Json axes;
  double total = 0;
  for (std::size_t at = 0; at < scales.size(); ++at) {
    const auto& scale = scales[at];
    Json marks;
    for (std::size_t mark = 0; mark < scale.marks.size(); ++mark)
      marks.push(mark_json(scale.marks[mark], made.axes[at].marks[mark].points));
    const double points = made.points(at, scale.adds.value_or(expression::missing));
    total += points;
    axes.push(Json()
                  .set("label", scale.label)
                  .set("step", at == inner_axis ? sum.inner_step : "")
                  .set("marks", marks)
                  .set("entered", scale.adds ? mark_json(scale.entered, points) : Json()));
  }
  // As on the calculator, a case that is refused or excluded gets no number.
  const scoring::Scores scores(model, examination.resolved());
  const auto is_error = [](const auto& problem) {
    return problem.severity == findings::Severity::error;
  };
  const bool stands = scores.status(0) == scoring::Status::ok && !is_missing(total) &&
                      std::ranges::none_of(examination.problems(model.influences), is_error);
  const double value = sum.reading == Reading::outcome_odds
                           ? std::exp(probe.sum({sum.node}))
                           : scores.value(model.measure(), 0).value_or(0);
  std::vector<double> edges;
  edges.reserve(model.bands.size());
  for (const auto& band : model.bands) edges.push_back(scores.value(band.from, 0).value_or(0));
  const auto words = [&] {
    if (sum.reading == Reading::outcome_odds) return text::plain(value, 3);
    return sum.reading == Reading::risk ? text::percent(value, edges)
                                        : text::beside(value, model.score_decimals, edges);
  };
  const auto total_mark = [](double points) { return mark_json(brief(points), points); };
  auto totals = stats::round_values(0, made.greatest_total, 10);
  if (totals.back() != std::round(totals.back())) totals.pop_back();
  return Json()
      .set("name", model.name)
      .set("illustrative", Json::flag(model.illustrative))
      .set("condition", text::listed(sum.conditions, "and"))
      .set("outcomes", outcomes_json(model, sum))
      .set("axes", axes)
      .set("greatest_total", made.greatest_total)
      .set("total", Json()
                        .set("label", "Total points")
                        .set("marks", Json::list(totals, total_mark))
                        .set("entered", stands ? mark_json(text::fixed(total, 0), total) : Json()))
      .set("outcome",
           Json()
               .set("label", reading_label(model, sum))
               .set("marks", outcome_marks(made, sum.reading).or_else("[]"))
               .set("entered", stands ? mark_json(words(), total).set("value", value) : Json()));
}

}  // namespace gynrisk::regression_study
