#include "scoring/result.hpp"

#include <algorithm>

#include "scoring/network_view.hpp"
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
    // When a finding is faulty, only urgent exclusions are reported.
    if (result.status == Status::invalid && exclusion.level != Level::urgent) continue;
    if (report(exclusion.statement, "outside_population", Severity::exclusion) &&
        (result.exclusion == nullptr || exclusion.level > result.exclusion->level)) {
      result.exclusion = &exclusion;
    }
  }
  if (result.status == Status::invalid || result.status == Status::not_applicable) return;
  for (const auto& caution : model.cautions) report(caution, "caution", Severity::warning);
}

void add_answer(const Scores& scores, Result& result) {
  const Model& model = *result.model;
  result.risk = scores.value(model.risk, 0);
  result.interval = interval_of(model, scores, 0);
  result.score = scores.value(model.score, 0);
  result.band = scores.band(0);
  for (const auto& outcome : model.outcomes) {
    if (const auto probability = scores.value(outcome.probability, 0))
      result.shares.push_back({&outcome, *probability});
  }
  if (const auto position = scores.value(model.advised, 0)) {
    result.advice = &model.advice[static_cast<std::size_t>(*position)];
  }
  for (const auto& note : model.notes) {
    if (scores.holds(note.when, 0)) result.notes.push_back(&note);
  }
}

void withhold_band(const Band& worse, const Examination& examination, Result& result) {
  Problem problem{"caution", Severity::warning};
  std::vector<std::string> limits;
  for (const auto& censored : examination.censored()) {
    if (!result.model->influences.contains(censored.finding)) continue;
    const auto& finding = examination.catalogue()[censored.finding];
    problem.findings.push_back(finding.id);
    limits.push_back(finding.label);
  }
  result.band = nullptr;
  result.advice = nullptr;
  result.withheld = problem.message = why_withheld(limits, worse);
  result.problems.push_back(std::move(problem));
}

/// Withdraws the parts of a result that a censored value could make false. A worrying verdict
/// stays.
void allow_for_limits(Possibilities& beyond, const Examination& examination, Result& result) {
  const Model& model = *result.model;
  if (const auto measure = model.score ? result.score : result.risk)
    result.side = side_of(*measure, beyond[*model.measure()], examination, model.influences);
  std::erase_if(result.notes, [&](const Note* note) { return beyond.can_be(note->when, no); });
  if (result.level() >= Level::intermediate) return;

  result.range.reset();
  if (result.advice != nullptr) {
    const auto position = static_cast<double>(result.advice - model.advice.data());
    if (result.status != Status::ok || beyond.can_be(*model.advised, {0, position - 1}) ||
        beyond.can_be(*model.advised, {position + 1, HUGE_VAL}))
      result.advice = nullptr;
  }
  if (result.band == nullptr) return;
  if (const Band* worse = worse_band_beyond_limits(model, *result.band, beyond))
    withhold_band(*worse, examination, result);
}

/// Withdraws the reassurance that the risk's interval does not bear out. The category stays.
void allow_for_interval(Result& result) {
  if (result.model->fits.empty() || result.model->score) return;
  const Level level = result.level();
  bool is_doubtful = result.status == Status::incomplete && level == Level::low;
  for (const auto& [at, band, mark, reached] : result.thresholds) {
    if (!result.interval || !result.interval->spans(at)) continue;
    std::erase_if(result.notes, [](const Note* note) { return note->reassuring; });
    // The band across the edge: the one that starts there, or else the one before it.
    if (band != nullptr) is_doubtful |= reached ? band[-1].level > level : band->level >= level;
  }
  result.uncertain = is_doubtful && level < Level::intermediate;
  if (result.uncertain) result.advice = nullptr;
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
  return assured_band() != nullptr && !outranked && !uncertain ? assured_band()->level
                                                               : Level::none;
}

std::vector<Threshold> thresholds_of(const Model& model, const Scores& scores, std::size_t row) {
  std::vector<Threshold> all;
  all.reserve(model.bands.size() + model.marks.size());
  for (const auto& band : model.bands) {
    if (const auto at = scores.value(band.from, row)) all.push_back({.at = *at, .band = &band});
  }
  for (const auto& mark : model.marks) {
    if (const auto at = scores.value(mark.at, row)) all.push_back({.at = *at, .mark = &mark});
  }
  const double measure = scores.value(model.measure(), row).value_or(expression::missing);
  for (auto& threshold : all)
    threshold.reached = round_for_threshold(measure) >= round_for_threshold(threshold.at);
  return all;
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
  result.thresholds = thresholds_of(model, scores, 0);
  if (result.status == Status::ok) {
    add_answer(scores, result);
  } else if (ranges != Ranges::none) {
    const Level least = ranges == Ranges::worrying ? Level::intermediate : Level::none;
    result.range = range_of(model, examination, scores, result.missing, least);
    if (result.range) result.advice = result.range->advice;
  }
  if (auto beyond = beyond_limits(model, examination))
    allow_for_limits(*beyond, examination, result);
  allow_for_interval(result);
  return result;
}

}  // namespace gynrisk::scoring
