#include "assessment/assessment.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "assessment/answers.hpp"
#include "assessment/form.hpp"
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

std::optional<std::size_t> find_lead(const Sheet& sheet, const Question& question) {
  for (const auto& [id, categories] : question.leads) {
    for (std::size_t i = 0; i < sheet.answers.size(); ++i) {
      const Result& result = sheet.answers[i].result;
      const bool leads =
          categories.empty()
              ? result.status != Status::not_applicable
              : result.band != nullptr && std::ranges::contains(categories, result.band->id);
      if (leads && result.model->id == id) return i;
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

/// Greater is worse. A mass with no verdict yet ranks above one that is known to be of low risk.
auto gravity(const Sheet& sheet) {
  if (!sheet.lead) return std::tuple(0, false, 0.0);
  const Result& lead = sheet.answers[*sheet.lead].result;
  const int level = lead.level() == Level::none ? 3 : 2 * std::to_underlying(lead.level());
  return std::tuple(level, !sheet.higher.empty(), lead.risk.value_or(lead.score.value_or(0)));
}

bool sides_differ(const Question& question, const Model& model, const Case& given) {
  const auto side = model.catalogue->find(question.side);
  if (!side || given.masses.size() < 2) return false;
  const auto side_of = [&](std::size_t mass) {
    return Examination(*model.catalogue, given.masses[mass]).value(*side);
  };
  return std::islessgreater(side_of(0), side_of(1));
}

}  // namespace

const Sheet& Assessment::sheet(std::size_t mass) const {
  static const Sheet none;
  return mass < sheets.size() ? sheets[mass] : none;
}

Assessment assess(const Question& question, Models models, const Case& given,
                  const Assessment& before) {
  if (models.empty()) throw Error("invalid_request", "Name a question or at least one model.");
  if (given.masses.size() > most_masses)
    throw Error("invalid_request", "A case has at most two masses.");
  const bool both_sides = sides_differ(question, *models[0], given);

  Assessment assessment;
  for (const auto& mass : given.masses) {
    auto entries = given.woman;
    for (const auto& entry : mass) {
      if (std::ranges::contains(entries, entry.id, &Entry::id)) {
        throw Error("invalid_request", text::concat({text::in_quotes(entry.id),
                                                     " is given for the woman and for a mass."}));
      }
      entries.push_back(entry);
    }
    if (both_sides) entries.push_back({question.both_sides, "yes"});

    Sheet& sheet = assessment.sheets.emplace_back();
    add_answers(sheet, before.sheet(assessment.sheets.size() - 1), models, entries,
                given.unfinished);
    lay_out_form(sheet, question);
    sheet.lead = find_lead(sheet, question);
    compare_with_lead(sheet);
    if (gravity(sheet) > gravity(assessment.sheets[assessment.worst]))
      assessment.worst = assessment.sheets.size() - 1;
  }
  return assessment;
}

}  // namespace gynrisk::assessment
