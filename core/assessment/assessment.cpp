#include "assessment/assessment.hpp"

#include <algorithm>
#include <cmath>

#include "assessment/answers.hpp"
#include "assessment/episode.hpp"
#include "assessment/form.hpp"
#include "assessment/worst_mass.hpp"
#include "error.hpp"
#include "text/strings.hpp"

namespace gynrisk::assessment {
namespace {

using findings::Entry;
using findings::Examination;
using scoring::Level;
using scoring::Model;
using scoring::Result;
using scoring::Status;

std::optional<std::size_t> find_lead(const Sheet& sheet, std::span<const Question::Lead> leads) {
  for (const auto& [id, categories, first] : leads) {
    for (std::size_t i = 0; i < sheet.answers.size(); ++i) {
      const Result& result = sheet.answers[i].result;
      const bool applies =
          categories.empty()
              ? result.status != Status::not_applicable
              : result.band != nullptr && std::ranges::contains(categories, result.band->id);
      if (applies && result.model->id == id) return i;
    }
  }
  for (std::size_t i = 0; i < sheet.answers.size(); ++i) {
    if (!sheet.answers[i].result.model->illustrative) return i;
  }
  return std::nullopt;
}

void compare_with_lead(Sheet& sheet) {
  const auto is_worrying = [&](std::size_t i) {
    return sheet.answers[i].result.level() >= Level::intermediate;
  };
  for (std::size_t i = 0; sheet.lead && i < sheet.answers.size(); ++i) {
    const Result& result = sheet.answers[i].result;
    if (result.model->illustrative) continue;
    if (is_worrying(i) && !is_worrying(*sheet.lead)) sheet.higher.push_back(i);
    if (result.level() == Level::low && is_worrying(*sheet.lead)) sheet.lower.push_back(i);
  }
}

void hold_reassuring_advice(std::span<Sheet> sheets) {
  for (Sheet& sheet : sheets) {
    for (Answer& answer : sheet.answers) answer.advice_held = answer.result.level() == Level::low;
  }
}

bool sides_differ(const Question& question, const Model& model, const Case& given) {
  const auto side = model.catalogue->find(question.side);
  if (!side || question.both_sides.empty() || given.masses.size() < 2) return false;
  const auto side_of = [&](std::size_t mass) {
    return Examination(*model.catalogue, given.masses[mass]).value(*side);
  };
  return std::islessgreater(side_of(0), side_of(1));
}

/// Short of a referral, the conclusion is queried if the other side may hold a worse mass.
void query_other_side(Assessment& assessment, const Question& question) {
  Conclusion& conclusion = *assessment.conclusion;
  const auto& examination = assessment.sheets[0].examination_for(question.safeguards.model);
  const auto bilateral = examination.catalogue().find(question.bilateral);
  if (!bilateral || assessment.sheets.size() > 1 || examination.value(*bilateral) != 1 ||
      conclusion.action >= Action::urgent)
    return;
  conclusion.problems.push_back(
      {"unusual",
       findings::Severity::warning,
       {question.bilateral},
       "There are lesions on both sides, and only one is described. The other may call for more."});
}

}  // namespace

Assessment assess(const Panel& panel, const Pathway* of_models, const Case& given) {
  if (panel.models.empty())
    throw Error("invalid_request", "Name a question or at least one model.");
  if (given.masses.size() > most_masses)
    throw Error("invalid_request", "A case has at most two masses.");
  static const Question none;
  const Question& question = panel.question != nullptr ? *panel.question : none;
  if (!given.visits.empty() && !question.has_episodes)
    throw Error("invalid_request", "Only a pregnancy of unknown location has visits.");
  const bool both_sides = sides_differ(question, *panel.models[0], given);
  auto masses = given.masses;
  if (masses.empty()) masses.emplace_back();

  Assessment assessment;
  for (const auto& mass : masses) {
    auto entries = question.has_episodes ? entries_of_episode(given) : given.woman;
    for (const auto& entry : mass) {
      if (std::ranges::contains(entries, entry.id, &Entry::id)) {
        throw Error("invalid_request", text::concat({text::in_quotes(entry.id),
                                                     " is given for the woman and for a mass."}));
      }
      entries.push_back(entry);
    }
    if (both_sides) entries.push_back({question.both_sides, "yes"});

    Sheet& sheet = assessment.sheets.emplace_back();
    add_answers(sheet, panel, entries, given);
    lay_out_form(sheet, panel.question, !given.masses.empty());
    if (question.has_episodes) leave_to_episode(sheet, question);
    sheet.lead = find_lead(sheet, panel.leads());
    compare_with_lead(sheet);
  }
  if (panel.question != nullptr) {
    assessment.conclusion = conclude(question, of_models, assessment.sheets, given.unfinished);
    if (auto& due = assessment.conclusion->due; due && given.now < HUGE_VAL)
      due->has_passed = due->at < given.now;
    query_other_side(assessment, question);
    if (!assessment.conclusion->settled) hold_reassuring_advice(assessment.sheets);
  }
  assessment.worst = assessment.conclusion ? assessment.conclusion->mass
                                           : worst_mass(question, assessment.sheets, {});
  return assessment;
}

}  // namespace gynrisk::assessment
