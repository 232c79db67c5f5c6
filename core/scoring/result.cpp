#include "scoring/result.hpp"

#include <algorithm>

#include "scoring/network_view.hpp"
#include "scoring/tipping_points.hpp"
#include "text/strings.hpp"
#include "threshold.hpp"

namespace gynrisk::scoring {
namespace {

using findings::Examination;
using findings::Problem;
using findings::Severity;

void check_population(const Scores& scores, const Examination& examination, Result& result) {
  const Model& model = *result.model;
  const auto report = [&](const Statement& statement, const char* code, Severity severity) {
    if (!scores.holds(statement.when, 0) ||
        std::ranges::contains(result.problems, statement.text, &Problem::message)) {
      return false;
    }
    const auto named =
        examination.entered_among(model.behind({&statement.when, 1}, &findings::Rules::sources));
    result.problems.push_back({code, severity, model.catalogue->ids(named), statement.text});
    return true;
  };
  for (const auto& exclusion : model.exclusions) {
    // Beside a faulty finding, only an emergency is worth saying.
    if (result.status == Status::invalid && exclusion.level != Level::urgent) continue;
    if (report(exclusion.statement, "outside_population", Severity::exclusion) &&
        (result.exclusion == nullptr || exclusion.level > result.exclusion->level)) {
      result.exclusion = &exclusion;
    }
  }
  if (result.status == Status::invalid || result.status == Status::not_applicable) return;
  for (const auto& caution : model.cautions) report(caution, "caution", Severity::warning);
}

void add_thresholds(const Scores& scores, Result& result) {
  const Model& model = *result.model;
  result.thresholds.reserve(model.bands.size() + model.marks.size());
  for (const auto& band : model.bands) {
    if (const auto at = scores.value(band.from, 0))
      result.thresholds.push_back({.at = *at, .band = &band});
  }
  for (const auto& mark : model.marks) {
    if (const auto at = scores.value(mark.at, 0))
      result.thresholds.push_back({.at = *at, .mark = &mark});
  }
  const double measure = scores.value(model.measure(), 0).value_or(expression::missing);
  for (auto& threshold : result.thresholds) {
    threshold.reached = round_for_threshold(measure) >= round_for_threshold(threshold.at);
  }
}

void add_answer(const Scores& scores, Result& result) {
  const Model& model = *result.model;
  result.risk = scores.value(model.risk, 0);
  result.score = scores.value(model.score, 0);
  result.band = scores.band(0);
  for (const auto& outcome : model.outcomes) {
    if (const auto probability = scores.value(outcome.probability, 0))
      result.shares.push_back({&outcome, *probability});
  }
  if (const auto position = scores.value(model.advised, 0)) {
    result.advice = &model.advice[static_cast<std::size_t>(*position)];
  }
}

/// The notes that hold, but for those that a value known only by its limit could make false.
void add_notes(const Scores& scores, const Examination& examination, Result& result) {
  const Model& model = *result.model;
  std::vector<const Statement*> sure;
  for (const auto& note : model.notes) {
    if (scores.holds(note.when, 0)) sure.push_back(&note);
  }
  for (const auto [finding, direction] : examination.censored()) {
    const auto& possible = (*model.catalogue)[finding].possible;
    const double furthest = direction > 0 ? possible.highest : possible.lowest;
    auto recorded = examination.recorded();
    recorded[finding] = {&furthest, 0};
    const findings::Resolved resolved(*model.catalogue, recorded, 1);
    const Scores there(model, resolved);
    std::erase_if(sure, [&](const Statement* note) { return there.value(note->when, 0) == 0; });
  }
  for (const Statement* note : sure) result.notes.push_back(note->text);
}

/// “>5000” is read as 5000, which must not reassure where 6000 would not.
void withhold_false_comfort(const Scores& scores, const Examination& examination, Result& result) {
  if (result.band == nullptr || result.band->level >= Level::intermediate) return;
  const auto point = worry_beyond_limits(*result.model, examination, scores);
  if (!point) return;
  const auto& finding = examination.catalogue()[point->finding];
  result.band = nullptr;
  result.advice = nullptr;
  result.withheld =
      text::concat({finding.label, " is known only as ", examination.describe(point->finding),
                    ", and ", finding.describe(point->value), " would give ",
                    text::in_quotes(point->band->label), ". The band needs the exact value."});
  result.problems.push_back({"caution", Severity::warning, {finding.id}, result.withheld});
}

Problem why_undefined(const Model& model, const Scores& scores, const Examination& examination) {
  const FindingSet conflict = examination.entered_among(conflicting_findings(model, scores));
  if (conflict.empty()) {
    return {"undefined",
            Severity::error,
            {},
            "The model's formula has no valid value for these findings."};
  }
  return {"impossible_evidence", Severity::error, model.catalogue->ids(conflict),
          "These findings contradict each other in this network."};
}

}  // namespace

const Band* Result::assured_band() const {
  if (!range || range->bands.empty()) return band;
  const Band* mildest = *std::ranges::min_element(range->bands, {}, &Band::level);
  return range->bands.size() == 1 || mildest->level >= Level::intermediate ? mildest : nullptr;
}

Level Result::level() const {
  if (exclusion != nullptr) return exclusion->level;
  return assured_band() != nullptr ? assured_band()->level : Level::none;
}

Result calculate(const Model& model, const Examination& examination, Ranges ranges) {
  const Scores scores(model, examination.resolved());
  Result result{.model = &model,
                .status = scores.status(0),
                .problems = examination.problems(model.influences)};
  if (std::ranges::contains(result.problems, Severity::error, &Problem::severity)) {
    result.status = Status::invalid;
  } else if (result.status == Status::invalid) {
    result.problems.push_back(why_undefined(model, scores, examination));
  }
  check_population(scores, examination, result);
  if (result.status == Status::invalid || result.status == Status::not_applicable) return result;

  result.missing = scores.wanted(0);
  add_thresholds(scores, result);
  if (result.status == Status::ok) {
    add_answer(scores, result);
    add_notes(scores, examination, result);
    withhold_false_comfort(scores, examination, result);
  } else if (ranges != Ranges::none) {
    const Level least = ranges == Ranges::worrying ? Level::intermediate : Level::none;
    result.range = range_of(model, examination, scores, result.missing, least);
  }
  return result;
}

}  // namespace gynrisk::scoring
