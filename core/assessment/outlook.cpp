#include "assessment/outlook.hpp"

#include <algorithm>
#include <utility>

namespace gynrisk::assessment {
namespace {

using expression::is_missing;
using expression::missing;
using scoring::FindingSet;
using scoring::Knowledge;

/// Each combination of answers to the blank settings is a scenario, up to this limit. Further blank
/// settings are treated like any other blank finding.
constexpr std::size_t most_combinations_of_settings = 8;

}  // namespace

Outlook::Outlook(const Question& question, const Pathway& pathway,
                 const findings::Examination& examination, const Options& options)
    : pathway_(&pathway), examination_(&examination) {
  Knowledge known = knowledge(question, options);
  add_scenarios(known, 0, false);
  if (options.without_tests == Counts::never) return;
  for (const auto& id : question.blood_tests) known.rule_out(*examination.catalogue().find(id));
  add_scenarios(known, 0, true);
  for (Scenario& scenario : scenarios_) {
    if (scenario.without_tests && options.without_tests == Counts::perhaps)
      scenario.least = Action::none;
  }
}

Knowledge Outlook::knowledge(const Question& question, const Options& options) {
  const auto& catalogue = examination_->catalogue();
  const auto& read = pathway_->model.influences;
  FindingSet doubtful = examination_->faulty();
  if (const auto typing = catalogue.find(options.unfinished)) doubtful.add(*typing);

  Knowledge known(*examination_);
  for (const auto finding : doubtful) known.record(finding, missing);
  for (const auto& censored : examination_->censored()) unsure_.add(censored.finding);
  std::size_t combinations = 1;
  for (const auto finding : read) {
    const auto& declared = catalogue[finding];
    const auto is_among = [&](std::span<const std::string> ids) {
      return std::ranges::contains(ids, declared.id);
    };
    const bool is_blank = is_missing(examination_->value(finding));
    const std::size_t answers = declared.options.size();
    if (is_blank || doubtful.contains(finding)) unsure_.add(finding);
    if (is_blank && !doubtful.contains(finding) &&
        (is_among(options.absent) || is_among(question.presumed))) {
      known.record(finding, 0);
    } else if (is_blank && declared.of_unit && answers > 0 &&
               combinations * answers <= most_combinations_of_settings) {
      combinations *= answers;
      blank_settings_.push_back(finding);
    } else if (doubtful.contains(finding) ||
               !(is_among(question.blood_tests) || is_among(question.as_recorded))) {
      known.leave_open(finding);
    }
  }
  return known;
}

void Outlook::add_scenarios(Knowledge known, std::size_t setting, bool without_tests) {
  if (setting < blank_settings_.size()) {
    for (const auto& option : examination_->catalogue()[blank_settings_[setting]].options) {
      known.record(blank_settings_[setting], option.value);
      add_scenarios(known, setting + 1, without_tests);
    }
    return;
  }
  scenarios_.push_back({{pathway_->model, known}, without_tests});
}

const Outlook::Scenario& Outlook::deciding() {
  for (Scenario& scenario : scenarios_) {
    if (scenario.least) continue;
    std::uint8_t least = 0;
    while (least + 1U < pathway_->reaches.size() &&
           !scenario.possibilities.can_be(pathway_->reaches[least + 1], scoring::not_yes))
      ++least;
    scenario.least = Action{least};
  }
  return *std::ranges::max_element(scenarios_, {}, &Scenario::least);
}

std::vector<std::size_t> Outlook::deciding_settings() {
  const Scenario& worst = deciding();
  const bool differ = std::ranges::any_of(scenarios_, [&](const Scenario& scenario) {
    return scenario.without_tests == worst.without_tests && scenario.least < worst.least;
  });
  return differ ? blank_settings_ : std::vector<std::size_t>{};
}

bool Outlook::certainly_holds(const Rule& rule) {
  return std::ranges::any_of(scenarios_, [&](Scenario& scenario) {
    return !scenario.without_tests && !scenario.possibilities.can_be(rule.when, scoring::not_yes);
  });
}

bool Outlook::may_hold(Ref condition) {
  return std::ranges::any_of(scenarios_, [&](Scenario& scenario) {
    return scenario.possibilities.can_be(condition,
                                         scenario.without_tests ? scoring::yes : scoring::not_no);
  });
}

FindingSet Outlook::awaited(Ref condition) const {
  FindingSet all;
  FindingSet asked;
  for (const Scenario& scenario : scenarios_) {
    for (const auto finding : scenario.possibilities.awaited(condition)) {
      const bool is_derived = examination_->catalogue()[finding].derived;
      if (!unsure_.contains(finding)) continue;
      if (!is_derived) all.add(finding);
      if (examination_->entered(finding) ||
          (pathway_->model.sources.contains(finding) && examination_->asked(finding)))
        asked.add(finding);
    }
  }
  // A follow-up question is left out until what leads to it has been answered.
  return asked.empty() ? all : asked;
}

}  // namespace gynrisk::assessment
