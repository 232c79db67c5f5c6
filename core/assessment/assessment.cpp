#include "assessment/assessment.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "error.hpp"
#include "text/strings.hpp"

namespace gynrisk::assessment {
namespace {

using findings::Entry;
using findings::Examination;
using findings::Problem;
using scoring::Level;
using scoring::Model;
using scoring::Ranges;
using scoring::Result;
using scoring::Status;
using Models = std::span<const Model* const>;

/// Each model reads the entries that its catalogue knows, and those that no catalogue does.
const Examination& examine(Examinations& made, const Model& model, Models models,
                           const std::vector<Entry>& given) {
  for (const auto& examination : made) {
    if (&examination->catalogue() == model.catalogue.get()) return *examination;
  }
  auto entries = given;
  std::erase_if(entries, [&](const Entry& entry) {
    const auto knows = [&](const Model* other) {
      return other->catalogue->find(entry.id).has_value();
    };
    return !knows(&model) && std::ranges::any_of(models, knows);
  });
  return *made.emplace_back(std::make_unique<Examination>(*model.catalogue, entries));
}

/// "15" on the way to "1500" must not flash a verdict or an error. An emergency still shows.
void withhold_verdict(Answer& answer, const std::string& unfinished) {
  Result& full = answer.result;
  if (full.level() == Level::urgent) return;
  const auto names_it = [&](const Problem& problem) {
    return std::ranges::contains(problem.findings, unfinished);
  };
  const auto stands_anyway = [&](const Problem& problem) {
    return problem.severity != findings::Severity::warning && !names_it(problem);
  };
  const bool any_names_it = std::erase_if(full.problems, names_it) > 0;
  if (!any_names_it && std::ranges::any_of(full.problems, stands_anyway)) return;
  answer.unfinished = true;
  full = {.model = full.model,
          .status = Status::incomplete,
          .risk = full.risk,
          .score = full.score,
          .shares = std::move(full.shares),
          .thresholds = std::move(full.thresholds),
          .missing = std::move(full.missing)};
}

/// A warning that the unfinished number makes no difference to must not go out while it is typed.
std::optional<Result> standing_warning(const Answer& answer, const Examination& without_it) {
  if (answer.result.status != Status::incomplete) return std::nullopt;
  const Model& model = *answer.result.model;
  Result before = scoring::calculate(model, without_it, Ranges::worrying);
  if (before.level() < Level::intermediate ||
      before != scoring::calculate(model, *answer.examination, Ranges::worrying))
    return std::nullopt;
  return before;
}

bool still_holds(const Answer& old, const Model& model, const Examination& examination) {
  return old.result.model == &model && old.origin != Origin::provisional &&
         examination.agrees_with(*old.examination, model.reach) &&
         examination.problems(model.influences) == old.examination->problems(model.influences);
}

void add_answers(Sheet& sheet, const Sheet& before, Models models,
                 const std::vector<Entry>& entries, const std::string& unfinished) {
  Examinations without_it;
  auto finished = entries;
  std::erase_if(finished, [&](const Entry& entry) { return entry.id == unfinished; });

  sheet.answers.reserve(models.size());
  for (const Model* model : models) {
    const Examination& examination = examine(sheet.examinations, *model, models, entries);
    const auto typing = model->catalogue->find(unfinished);
    const bool waits = typing && model->influences.contains(*typing);
    const std::size_t at = sheet.answers.size();
    if (!waits && at < before.answers.size() &&
        still_holds(before.answers[at], *model, examination)) {
      sheet.answers.emplace_back(before.answers[at].result, &examination, Origin::carried_over);
      continue;
    }
    Answer& answer = sheet.answers.emplace_back(
        scoring::calculate(*model, examination, waits ? Ranges::none : Ranges::all), &examination);
    if (!waits) continue;
    answer.origin = Origin::provisional;
    if (auto warning = standing_warning(answer, examine(without_it, *model, models, finished))) {
      answer.result = std::move(*warning);
    } else {
      withhold_verdict(answer, unfinished);
    }
  }
}

void add_field(Sheet& sheet, const Examination& examination, std::size_t finding, bool is_read) {
  const auto& declared = examination.catalogue()[finding];
  const auto is_it = [&](const Field& field) {
    return field.finding == &declared ||
           (sheet.examinations.size() > 1 && field.finding->id == declared.id);
  };
  const bool asked = examination.entered(finding) || (is_read && examination.asked(finding));
  if (const auto known = std::ranges::find_if(sheet.fields, is_it); known != sheet.fields.end()) {
    known->asked = known->asked || asked;
  } else if (asked || is_read) {
    Field& field = sheet.fields.emplace_back(&declared, asked, examination.entered(finding));
    field.implied = examination.implication(finding);
    if (expression::is_missing(examination.value(finding))) return;
    field.value = examination.value(finding);
    field.text = examination.describe(finding);
  }
}

void add_problem(Sheet& sheet, const Examination& examination, const Problem& problem) {
  for (const auto& id : problem.findings) {
    const auto finding = examination.catalogue().find(id);
    if (finding) add_field(sheet, examination, *finding, false);
    for (auto& field : sheet.fields) {
      if (field.finding->id == id &&
          !std::ranges::contains(field.problems, problem.message, &Problem::message)) {
        field.problems.push_back(problem);
      }
    }
  }
}

void lay_out_form(Sheet& sheet, const Question& question) {
  // Most findings are read by many models. The first to read one has said all there is to say.
  const Examination* last = nullptr;
  std::vector<std::uint8_t> placed;
  sheet.fields.reserve(sheet.examinations[0]->catalogue().size());
  for (const auto& [result, examination, origin, unfinished] : sheet.answers) {
    const bool is_new = std::exchange(last, examination) != examination;
    if (is_new) placed.assign(examination->catalogue().size(), 0);
    for (const auto finding : result.model->influences) {
      if (placed[finding]) continue;
      placed[finding] = result.model->sources.contains(finding);
      add_field(sheet, *examination, finding, placed[finding]);
    }
    for (const auto& id : question.also) {
      if (is_new) add_field(sheet, *examination, *examination->catalogue().find(id), true);
    }
  }
  for (const auto& [result, examination, origin, unfinished] : sheet.answers) {
    for (const auto& problem : result.problems) {
      // What a model says of its own population stands beside its result.
      if (problem.code != "outside_population" && problem.code != "caution")
        add_problem(sheet, *examination, problem);
    }
  }
}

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
